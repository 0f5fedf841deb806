#include "widgets/timeline/timeline_painter.h"

#include "core/replay/event_kinds.h"
#include "widgets/theme/icons.h"
#include "widgets/theme/parts.h"
#include "widgets/theme/theme.h"
#include "widgets/viewport/ped_painter.h"
#include "widgets/viewport/signal_painter.h"

namespace backlot::ui {
namespace {

/// Light enough for dark text in both themes. Neighbouring states differ in lightness as well as hue.
constexpr Colour kStateColours[] = {0xFF6FB1E4, 0xFFE8B863, 0xFF5FC2A5, 0xFFDB9AC0,
                                    0xFFB3BCC9, 0xFFE8906A, 0xFFA79FEA, 0xFFD3D67A};
/// In the order of SeamSummary.
constexpr Colour kSeamColours[] = {0xFFB3BCC9, 0xFFE8B863, 0xFF5FC2A5, 0xFFE8906A};
constexpr Colour kFolded = 0xFF76818F;

/// In the order of IntentState.
constexpr Colour kIntentColours[] = {0xFFB3BCC9, 0xFFE8B863, 0xFF6FB1E4, 0xFF5FC2A5, 0xFFF08070, 0xFFDB9AC0};

QColor colourOf(const Moment& moment, const TrackRow& row, const Span& span) {
    if (const Event* event = row.kind == TrackRow::Kind::Boarding ? &moment.events[span.beganBy] : nullptr;
        event && event->kind != EventKind::Door) {
        return event->kind == EventKind::Intent ? kIntentColours[span.state] : colourOfPed(event->who);
    }
    if (row.kind == TrackRow::Kind::SignalGroup) {
        return mixed(ui::colourOf(static_cast<Signal>(span.state)), 0xFFB3BCC9, 70);
    }
    if (row.kind == TrackRow::Kind::Tier) {
        return colours::kTiers[span.state];
    }
    if (row.kind == TrackRow::Kind::Seam) {
        return kSeamColours[span.state];
    }
    return kStateColours[(span.state + 2 * span.task) % std::size(kStateColours)];
}

QPolygonF outlineOf(MarkShape shape) {
    switch (shape) {
    case MarkShape::Star: {
        QPolygonF star;
        for (int i = 0; i < 12; ++i) {
            const Vec2 point = directionOf(30.0 * i + 90) * (i % 2 == 0 ? 8.0 : 3.5);
            star << QPointF(point.x, point.y);
        }
        return star;
    }
    case MarkShape::Square:
        return QRectF(-4.5, -4.5, 9, 9);
    case MarkShape::Triangle:
        return QList<QPointF>{{0, -6}, {6, 5}, {-6, 5}};
    default:
        return QList<QPointF>{{0, -4.5}, {4.5, 0}, {0, 4.5}, {-4.5, 0}};
    }
}

}  // namespace

MarkShape shapeOf(const Event& event) {
    switch (event.kind) {
    case EventKind::Violation:
        return MarkShape::Cross;
    case EventKind::Collision:
        return MarkShape::Star;
    case EventKind::Refusal:
    case EventKind::Intent:
        return MarkShape::Triangle;
    default:
        return isStaleCopy(event) ? MarkShape::Square : MarkShape::Diamond;
    }
}

TimelinePainter::TimelinePainter(QPainter& painter, const QPalette& palette, QSize size, const TimeAxis& axis,
                                 const Moment& moment)
    : painter_(painter), palette_(palette),
      tracks_(kTitleWidth, 0, size.width() - kTitleWidth, size.height()), axis_(axis), moment_(moment) {
    painter_.fillRect(QRect(QPoint(), size), palette_.window());
    const int unknown = static_cast<int>(std::clamp(axis.xOf(moment.furthest + 1), 0.0, axis.width));
    painter_.fillRect(tracks_.adjusted(unknown, 0, 0, 0), palette_.alternateBase());
    painter_.fillRect(kTitleWidth - 1, 0, 1, size.height(), palette_.color(kLineRole));
    QFont font = painter_.font();
    font.setPixelSize(12);
    painter_.setFont(font);
}

void TimelinePainter::row(const TrackRow& row, int top, std::optional<Frame> chosen) {
    const bool isEntity = row.kind == TrackRow::Kind::Entity;
    const QRect title(32, top, kTitleWidth - 38, kRowHeight);
    painter_.setClipping(false);
    if (isEntity) {
        iconOf(row.entity.kind(), kAccentRole).paint(&painter_, QRect(10, top + 4, 16, 16));
    }
    painter_.setPen(palette_.color(isEntity ? QPalette::Text : kDimRole));
    painter_.drawText(title, Qt::AlignVCenter,
                      painter_.fontMetrics().elidedText(qt(row.title), Qt::ElideRight, title.width()));
    painter_.setClipRect(tracks_);
    for (const Bar& each : fold(row.spans(), axis_, moment_.furthest)) {
        bar(row, each, top, each.count == 1 && row.spans()[each.first].begin == chosen);
    }
    marks(row, top);
    painter_.setClipping(false);
}

void TimelinePainter::bar(const TrackRow& row, const Bar& bar, int top, bool chosen) {
    const Span& span = row.spans()[bar.first];
    const int left = static_cast<int>(std::max(bar.left, -2.0));
    const int right = static_cast<int>(std::min(bar.right, axis_.width + 2));
    const QRect box(kTitleWidth + left, top + 2, std::max(right - left - 1, 1), kRowHeight - 4);
    if (bar.count > 1) {
        painter_.fillRect(box, QBrush(QColor(kFolded), Qt::Dense3Pattern));
        return;
    }
    painter_.fillRect(box, colourOf(moment_, row, span));
    if (chosen) {
        painter_.setPen(QPen(palette_.color(QPalette::Text), 2));
        painter_.setBrush(Qt::NoBrush);
        painter_.drawRect(box);
    }
    const QRect room = box.intersected(tracks_).adjusted(4, 0, -1, 0);
    if (room.width() > 16) {
        const QString label = qt(labelOf(moment_, row, span, false));
        QString fitted = painter_.fontMetrics().elidedText(label, Qt::ElideRight, room.width());
        // "Open" says more than "Ope…".
        const QString word = label.section(' ', 0, 0);
        const bool wordDoes = fitted.size() <= word.size() + 2 &&
                              painter_.fontMetrics().horizontalAdvance(word) <= room.width();
        fitted = wordDoes && fitted != label ? word : fitted;
        painter_.setPen(QColor(colours::kInk));
        painter_.drawText(room, Qt::AlignVCenter,
                          fitted == label || wordDoes || fitted.size() > 4 ? fitted : QString());
    }
}

void TimelinePainter::marks(const TrackRow& row, int top) {
    std::array<std::vector<double>, static_cast<std::size_t>(MarkShape::Diamond) + 1> places;
    auto each = std::ranges::lower_bound(row.marks, static_cast<Frame>(axis_.first), {}, &Mark::frame);
    for (; each != row.marks.end() && axis_.xOf(each->frame) <= axis_.width; ++each) {
        std::vector<double>& xs = places[static_cast<std::size_t>(shapeOf(moment_.events[each->event]))];
        if (xs.empty() || xOf(each->frame) - xs.back() >= 4) {
            xs.push_back(xOf(each->frame));
        }
    }
    painter_.setRenderHint(QPainter::Antialiasing);
    // The gravest are drawn last, and so on top.
    for (std::size_t shape = places.size(); shape-- > 0;) {
        for (const double x : places[shape]) {
            mark(static_cast<MarkShape>(shape), {x, top + kRowHeight / 2.0});
        }
    }
    painter_.setRenderHint(QPainter::Antialiasing, false);
}

void TimelinePainter::mark(MarkShape shape, QPointF at) {
    if (shape == MarkShape::Cross) {
        painter_.setPen(QPen(palette_.color(kFaultRole), 2.5));
        painter_.drawLine(at - QPointF(4, 4), at + QPointF(4, 4));
        painter_.drawLine(at - QPointF(4, -4), at + QPointF(4, -4));
        return;
    }
    const QPalette::ColorRole role = shape == MarkShape::Diamond ? kDimRole : kAttentionRole;
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(palette_.color(shape == MarkShape::Star ? kFaultRole : role));
    painter_.drawPolygon(outlineOf(shape).translated(at));
}

void TimelinePainter::ruler() {
    const QColor line = palette_.color(kLineRole);
    painter_.fillRect(0, 0, tracks_.right() + 1, kRulerHeight, palette_.window());
    painter_.fillRect(0, kRulerHeight - 1, tracks_.right() + 1, 1, line);
    painter_.setPen(palette_.color(kDimRole));
    painter_.drawText(QRect(10, 0, kTitleWidth - 12, kRulerHeight), Qt::AlignVCenter,
                      "Computed to " + qt(clockText(moment_.furthest)));
    painter_.setClipRect(tracks_);
    for (const Tick& tick : ticksOf(axis_, 72)) {
        const int x = static_cast<int>(xOf(tick.frame));
        const int height = tick.label.empty() ? 4 : 18;
        painter_.fillRect(x, kRulerHeight - 5 - height, 1, height, line);
        painter_.drawText(x + 5, 17, qt(tick.label));
    }
    const double computed = std::clamp(axis_.xOf(moment_.furthest + 1), 0.0, axis_.width);
    const double start = std::clamp(axis_.xOf(moment_.first), 0.0, computed);
    painter_.fillRect(QRectF(kTitleWidth + start, kRulerHeight - 5, computed - start, 4),
                      palette_.highlight());
    const Frame every = moment_.history.keyframeEvery;
    if (every * axis_.width / axis_.frames >= 5) {
        const Frame first =
            std::max(static_cast<Frame>(axis_.first), moment_.first + every - 1) / every * every;
        for (Frame frame = first; axis_.xOf(frame) < computed; frame += every) {
            painter_.fillRect(static_cast<int>(xOf(frame)), kRulerHeight - 5, 1, 4,
                              palette_.color(kAccentRole));
        }
    }
    painter_.setClipping(false);
}

void TimelinePainter::playhead(Frame goal) {
    const QColor accent = palette_.color(kAccentRole);
    painter_.setClipRegion(QRegion(tracks_.adjusted(-6, 0, 0, 0)).subtracted(words_));
    if (goal != moment_.frame()) {
        painter_.setPen(QPen(accent, 1, Qt::DashLine));
        painter_.drawLine(QPointF(xOf(goal), 0), QPointF(xOf(goal), tracks_.bottom()));
    }
    const double x = std::floor(xOf(moment_.frame())) + 0.5;
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(QPen(palette_.color(QPalette::Text), 1));
    painter_.drawLine(QPointF(x, kRulerHeight - 4), QPointF(x, tracks_.bottom() + 1));
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(accent);
    const QPolygonF head(QList<QPointF>{{-5.5, -13}, {5.5, -13}, {5.5, -6}, {0, 0}, {-5.5, -6}});
    painter_.drawPolygon(head.translated(x, kRulerHeight + 1));
    painter_.setClipping(false);
}

void TimelinePainter::bookmark(Frame frame) {
    painter_.save();
    painter_.setClipRect(tracks_);
    painter_.setRenderHint(QPainter::Antialiasing);
    painter_.setPen(Qt::NoPen);
    painter_.setBrush(palette_.color(kAttentionRole));
    painter_.drawPolygon(
        QPolygonF(QList<QPointF>{{-4, 0}, {4, 0}, {4, 12}, {0, 8}, {-4, 12}}).translated(xOf(frame), 0));
    painter_.restore();
}

void TimelinePainter::note(const QString& text, int top) {
    painter_.setPen(palette_.color(kDimRole));
    painter_.drawText(tracks_.adjusted(16, top, -16, 0), Qt::AlignCenter | Qt::TextWordWrap, text, &words_);
}

}  // namespace backlot::ui
