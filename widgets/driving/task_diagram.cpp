#include "widgets/driving/task_diagram.h"

#include "core/world/inspect.h"
#include "core/world/task_list.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QPainterPath>

namespace backlot::ui {
namespace {

constexpr int kMargin = 10;
constexpr int kRow = 20;
constexpr int kIndent = 12;
constexpr int kLeastTreeRows = 5;  // so that what lies beneath seldom moves
constexpr int kStateWidth = 186;

int stateCountOf(const TaskLayer& layer) {
    return static_cast<int>(allTasks()[layer.task]->stateKeys().size());
}

QString stateLabel(const TaskLayer& layer, int state) {
    return qt(toLabel(stateKey(layer.task, static_cast<std::uint8_t>(state))));
}

/// Down the left of the states, or up their right, and the further out the further it goes.
void paintArc(QPainter& painter, const QRectF& from, const QRectF& to, double room, const QColor& colour) {
    const double side = to.top() > from.top() ? -1 : 1;
    const double edge = side < 0 ? from.left() - 1 : from.right() + 1;
    const double rows = std::abs(to.top() - from.top()) / kRow;
    const double out = edge + side * std::min(room * 1.25, 12 + 9 * rows);
    const QPointF start(edge, from.center().y() + (rows == 0 ? 4 : -3 * side));
    const QPointF end(edge, to.center().y() + (rows == 0 ? -4 : 3 * side));
    QPainterPath arc(start);
    arc.cubicTo({out, start.y()}, {out, end.y()}, end + QPointF(side * 4, 0));
    painter.strokePath(arc, QPen(colour, 1.2));
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF{end, end + QPointF(side * 5.5, -2.6), end + QPointF(side * 5.5, 2.6)});
}

}  // namespace

TaskDiagram::TaskDiagram() {
    setObjectName("taskDiagram");
    setAccessibleName("Tasks and states");
    setToolTip("Click a task to see its states. The lit arrows are the ways out of the current one.");
}

int TaskDiagram::treeRows() const {
    return stacks_.empty()
               ? 0
               : std::max(kLeastTreeRows, static_cast<int>(stacks_[0].depth + stacks_.size() - 1));
}

const TaskLayer* TaskDiagram::shownLayer() const {
    if (stacks_.empty() || stacks_[0].depth == 0) {
        return nullptr;
    }
    const auto layers = std::span(stacks_[0].layers).first(stacks_[0].depth);
    const auto chosen = std::ranges::find(layers, chosenTask_, &TaskLayer::task);
    // A mission's own states say more than those of the route owner beneath it.
    const auto route =
        std::ranges::find_if(layers, [](const TaskLayer& layer) { return taskKey(layer.task) == "go_to"; });
    const auto upper =
        route != layers.begin() && route != layers.end() ? std::span(layers.begin(), route) : layers;
    return chosen != layers.end() ? &*chosen : &*std::ranges::max_element(upper, {}, stateCountOf);
}

void TaskDiagram::display(std::vector<TaskStack> stacks, Frame now) {
    stacks_ = std::move(stacks);
    now_ = now;
    const TaskLayer* layer = shownLayer();
    setFixedHeight(layer ? (treeRows() + stateCountOf(*layer)) * kRow + kMargin + 4 : 0);
    setAccessibleDescription(
        layer ? qt(toLabel(taskKey(layer->task))) + ": " + stateLabel(*layer, layer->state) : "");
    update();
}

QPoint TaskDiagram::pointOfLayer(int layer) const {
    return {width() / 2, layer * kRow + kRow / 2};
}

void TaskDiagram::mousePressEvent(QMouseEvent* event) {
    const auto row = static_cast<std::uint32_t>(event->position().y() / kRow);
    if (!stacks_.empty() && row < stacks_[0].depth) {
        chosenTask_ = stacks_[0].layers[row].task;
        display(stacks_, now_);
    }
}

void TaskDiagram::paintTree(QPainter& painter) const {
    int row = 0;
    const auto paintRow = [&](int depth, const QString& name, const QString& detail,
                              QPalette::ColorRole role) {
        const QRect box(kMargin + 4 + depth * kIndent, row++ * kRow,
                        width() - 2 * kMargin - 8 - depth * kIndent, kRow);
        painter.setPen(palette().color(kLineRole));
        if (depth > 0) {
            const QPoint corner(box.left() - kIndent + 3, box.center().y() + 1);
            painter.drawPolyline(
                QPolygon{corner - QPoint(0, kRow / 2 - 1), corner, corner + QPoint(kIndent - 6, 0)});
        }
        painter.setPen(palette().color(role));
        painter.drawText(box, Qt::AlignVCenter, name);
        painter.setPen(palette().color(kDimRole));
        const int room = box.width() - fontMetrics().horizontalAdvance(name) - kIndent;
        painter.drawText(box, Qt::AlignVCenter | Qt::AlignRight,
                         fontMetrics().elidedText(detail, Qt::ElideRight, room));
    };
    for (const TaskLayer& layer : std::span(stacks_[0].layers).first(stacks_[0].depth)) {
        if (&layer == shownLayer()) {
            painter.fillRect(QRect(kMargin, row * kRow, width() - 2 * kMargin, kRow),
                             palette().color(QPalette::AlternateBase));
        }
        const QString detail = QString("%1, %2 s")
                                   .arg(stateLabel(layer, layer.state))
                                   .arg(secondsOf(now_ - layer.since), 0, 'f', 1);
        paintRow(row, qt(toLabel(taskKey(layer.task))), detail,
                 &layer == shownLayer() ? kAccentRole : QPalette::Text);
    }
    for (const TaskStack& stack : std::span(stacks_).subspan(1)) {
        paintRow(
            0, qt(toLabel(taskKey(stack.layers[0].task))),
            QString("%1, priority %2").arg(qt(toLabel(keyOf(stack.lifecycle)))).arg(stack.owner.priority),
            kDimRole);
    }
}

void TaskDiagram::paintStates(QPainter& painter, const TaskLayer& layer, int top) const {
    const double room = (width() - kStateWidth) / 2.0;
    const auto boxOf = [&](int state) { return QRectF(room, top + state * kRow + 1, kStateWidth, kRow - 2); };
    const std::span<const Transition> transitions = allTasks()[layer.task]->transitions;
    for (const bool lit : {false, true}) {
        for (const Transition& transition : transitions) {
            if ((transition.from == layer.state) == lit) {
                paintArc(painter, boxOf(transition.from), boxOf(transition.to), room - kMargin,
                         palette().color(lit ? kAccentRole : kLineRole));
            }
        }
    }
    for (int state = 0; state < stateCountOf(layer); ++state) {
        const bool current = state == layer.state;
        const bool next = std::ranges::any_of(
            transitions, [&](Transition one) { return one.from == layer.state && one.to == state; });
        painter.setPen(palette().color(current ? kAccentRole : kLineRole));
        painter.setBrush(current ? palette().brush(QPalette::Highlight) : Qt::NoBrush);
        painter.drawRoundedRect(boxOf(state).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setPen(
            palette().color(current ? QPalette::HighlightedText : (next ? QPalette::Text : kDimRole)));
        painter.drawText(boxOf(state), Qt::AlignCenter, stateLabel(layer, state));
    }
}

void TaskDiagram::paintEvent(QPaintEvent*) {
    if (const TaskLayer* layer = shownLayer()) {
        QPainter painter(this);
        paintTree(painter);
        painter.setRenderHint(QPainter::Antialiasing);
        paintStates(painter, *layer, treeRows() * kRow + kMargin / 2);
    }
}

}  // namespace backlot::ui
