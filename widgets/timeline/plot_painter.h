#pragma once

#include "core/replay/plots.h"
#include "core/replay/timeline/time_axis.h"

#include <QPainter>
#include <QPalette>

namespace backlot::ui {

inline constexpr int kPlotHeight = 56;  // Pixels.

/// Where a click removes the plot whose row begins at `top`.
QRect closeBoxOfPlot(int top);

/// One plot's row: its path and its value at the playhead, and its curve scaled to what is in view.
void paintPlot(QPainter& painter, const QPalette& palette, const TimeAxis& axis, const Plots& plots,
               std::size_t index, Frame playhead, int top);

}  // namespace backlot::ui
