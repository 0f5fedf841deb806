#pragma once

#include "core/replay/timeline/timeline_rows.h"

#include "widgets/session/moment.h"

#include <QPainter>
#include <QPalette>

namespace backlot::ui {

// Pixels.
inline constexpr int kRulerHeight = 30;
inline constexpr int kRowHeight = 24;
inline constexpr int kTitleWidth = 164;

/// From the gravest: a violation, a collision, a stale copy, a refusal, and anything else.
enum class MarkShape : std::uint8_t { Cross, Star, Square, Triangle, Diamond };

MarkShape shapeOf(const Event& event);

/// Paints the parts of the timeline. The axis starts to the right of the rows' titles.
class TimelinePainter {
public:
    TimelinePainter(QPainter& painter, const QPalette& palette, QSize size, const TimeAxis& axis,
                    const Moment& moment);

    /// `chosen` is the frame on which the row's chosen span begins, if it has one.
    void row(const TrackRow& row, int top, std::optional<Frame> chosen);
    /// With the computed range, and the keyframes in it.
    void ruler();
    /// `goal` is the frame that is being sought.
    void playhead(Frame goal);
    void bookmark(Frame frame);
    void note(const QString& text, int top);

private:
    double xOf(double frame) const { return kTitleWidth + axis_.xOf(frame); }
    void bar(const TrackRow& row, const Bar& bar, int top, bool chosen);
    void marks(const TrackRow& row, int top);
    void mark(MarkShape shape, QPointF at);

    QPainter& painter_;
    const QPalette& palette_;
    QRect words_;   ///< Of a note, which the playhead passes behind.
    QRect tracks_;  ///< All to the right of the titles.
    const TimeAxis& axis_;
    const Moment& moment_;
};

}  // namespace backlot::ui
