#include "widgets/debugger/outcome_matrix.h"

#include "widgets/geometry/colours.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"

#include <QHelpEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace backlot::ui {
namespace {

using explore::Outcome;

// Pixels.
constexpr int kRow = 17;
constexpr int kTitles = 168;
constexpr double kWidestCell = 56;

struct Look {
    Outcome outcome;
    Colour colour;
    const char* words;
};

/// From the mildest.
constexpr std::array<Look, 4> kLooks{{{Outcome::NotRun, 0x30808890, "not run yet"},
                                      {Outcome::Passed, 0xFF5FC2A5, "passed"},
                                      {Outcome::Diverted, 0xFFE8D9A0, "sound, and a ped ends elsewhere"},
                                      {Outcome::Failed, 0xFFF0402F, "failed"}}};

const Look* lookOf(char outcome) {
    return std::ranges::find(kLooks, static_cast<Outcome>(outcome), &Look::outcome);
}

}  // namespace

OutcomeMatrix::OutcomeMatrix() {
    setObjectName("matrix");
    setAccessibleName("Matrix of outcomes");
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::NoFocus);
    verticalScrollBar()->setSingleStep(kRow);
}

void OutcomeMatrix::display(std::shared_ptr<const explore::Plan> plan, std::string outcomes) {
    chosen_ = plan == plan_ ? chosen_ : std::nullopt;
    plan_ = std::move(plan);
    outcomes_ = std::move(outcomes);
    firsts_.clear();
    for (std::size_t first = 0; const explore::MatrixRow& row :
                                plan_ ? std::span(plan_->rows) : std::span<const explore::MatrixRow>()) {
        firsts_.push_back(std::exchange(first, first + row.columns.size()));
    }
    layOut();
}

void OutcomeMatrix::layOut() {
    fitScrollBar(*this, kRow * static_cast<int>(firsts_.size()));
}

OutcomeMatrix::Strip OutcomeMatrix::stripOf(std::size_t row) const {
    const explore::MatrixRow& own = plan_->rows[row];
    const double each =
        std::max(viewport()->width() - kTitles - 6.0, 1.0) / static_cast<double>(own.columns.size());
    return {firsts_[row], own.columns.size(), own.byFrame ? each : std::min(each, kWidestCell),
            kRow * static_cast<int>(row) - verticalScrollBar()->value()};
}

QPoint OutcomeMatrix::reveal(std::size_t index) {
    const std::size_t row = std::ranges::upper_bound(firsts_, index) - firsts_.begin() - 1;
    verticalScrollBar()->setValue(kRow * static_cast<int>(row) - viewport()->height() / 2);
    const Strip strip = stripOf(row);
    return {kTitles + static_cast<int>((static_cast<double>(index - strip.first) + 0.5) * strip.cellWidth),
            strip.top + kRow / 2};
}

std::optional<std::size_t> OutcomeMatrix::cellAt(QPoint point) const {
    const auto row = static_cast<std::size_t>((point.y() + verticalScrollBar()->value()) / kRow);
    if (row >= firsts_.size() || point.x() < kTitles) {
        return std::nullopt;
    }
    const Strip strip = stripOf(row);
    const auto columnAt = [&](int x) { return static_cast<std::size_t>((x - kTitles) / strip.cellWidth); };
    std::optional<std::size_t> worst;
    for (std::size_t i = columnAt(point.x()); i < strip.count && (!worst || i < columnAt(point.x() + 1));
         ++i) {
        worst = !worst || lookOf(outcomes_[strip.first + i]) > lookOf(outcomes_[*worst]) ? strip.first + i
                                                                                         : worst;
    }
    return worst;
}

bool OutcomeMatrix::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* help = static_cast<QHelpEvent*>(event);
    const std::optional<std::size_t> cell = cellAt(help->pos());
    QToolTip::showText(help->globalPos(),
                       cell ? qt(plan_->titleOf(plan_->cases[*cell])) + ": " +
                                  lookOf(outcomes_[*cell])->words + ". Click to replay it."
                            : QString(),
                       viewport());
    return true;
}

void OutcomeMatrix::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    QFont font = painter.font();
    font.setPixelSize(11);
    painter.setFont(font);
    const std::size_t first = verticalScrollBar()->value() / kRow;
    for (std::size_t row = first; row < std::min(firsts_.size(), first + viewport()->height() / kRow + 2);
         ++row) {
        const Strip strip = stripOf(row);
        const explore::MatrixRow& own = plan_->rows[row];
        painter.setPen(palette().color(kDimRole));
        painter.drawText(QRect(8, strip.top, kTitles - 12, kRow), Qt::AlignVCenter,
                         painter.fontMetrics().elidedText(qt(own.title), Qt::ElideMiddle, kTitles - 12));
        const auto boxOf = [&](std::size_t i) {
            const auto edge = [&](std::size_t column) {
                return static_cast<int>(static_cast<double>(column) * strip.cellWidth);
            };
            return QRect(kTitles + edge(i), strip.top + 1,
                         std::max(edge(i + 1) - edge(i) - (strip.cellWidth > 5 ? 1 : 0), 1), kRow - 2);
        };
        for (const Look& look : kLooks) {
            for (std::size_t i = 0; i < strip.count; ++i) {
                if (outcomes_[strip.first + i] == static_cast<char>(look.outcome)) {
                    // A failure stands out by its height too.
                    const int inset = look.outcome == Outcome::Failed || !own.byFrame ? 0 : 2;
                    painter.fillRect(boxOf(i).adjusted(0, inset, 0, -inset), QColor::fromRgba(look.colour));
                }
            }
        }
        painter.setPen(QColor(colours::kInk));
        for (std::size_t i = 0; !own.byFrame && i < strip.count; ++i) {
            painter.drawText(
                boxOf(i), Qt::AlignCenter,
                painter.fontMetrics().elidedText(qt(own.columns[i]), Qt::ElideRight, boxOf(i).width()));
        }
        if (chosen_ && *chosen_ - strip.first < strip.count) {
            painter.setPen(QPen(palette().color(QPalette::Text), 2));
            painter.drawRect(boxOf(*chosen_ - strip.first));
        }
    }
}

void OutcomeMatrix::resizeEvent(QResizeEvent* /*event*/) {
    layOut();
}

void OutcomeMatrix::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> cell = cellAt(event->position().toPoint());
        cell && event->button() == Qt::LeftButton) {
        chosen_ = cell;
        viewport()->update();
        chosen(*cell);
    }
}

}  // namespace backlot::ui
