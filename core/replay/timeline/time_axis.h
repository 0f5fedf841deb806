#pragma once

#include "core/base/frame.h"

#include <string>
#include <vector>

namespace backlot {

/// The stretch of a run that the timeline shows, and where its frames fall in pixels.
struct TimeAxis {
    double first = 0;                       ///< The frame at x = 0.
    double frames = 30 * kFramesPerSecond;  ///< How many are shown.
    double width = 1;                       ///< Pixels.

    double xOf(double frame) const { return (frame - first) * width / frames; }
    double frameOf(double x) const { return first + x * frames / width; }

    /// Multiplies the frames shown, from a handful to a day's, while the frame at `x` stays there.
    void zoomAt(double x, double factor);
    void scrollBy(double pixels);
    /// Turns the page if the frame is out of view.
    void reveal(Frame frame);
    /// Shows the run from its start to a little past `last`.
    void fit(Frame last);
};

struct Tick {
    Frame frame = 0;
    std::string label;  ///< Empty on a minor tick.
};

/// Ticks at round times, with labels at least `spacing` pixels apart.
std::vector<Tick> ticksOf(const TimeAxis& axis, double spacing);

/// "1:05.20", or "1:01:05.20" from an hour on.
std::string clockText(Frame frame);

}  // namespace backlot
