#pragma once

#include "core/crowd/crowd_state.h"
#include "widgets/viewport/canvas.h"

namespace backlot::ui {

/// Pixels of radius from which a unit is a figure, and not a dot.
inline constexpr float kFigureRadius = 3.2F;

/// `radius` is in pixels.
void paintUnitDot(Canvas& canvas, const ScreenPoint& centre, float radius, Colour colour);

/// One that fights swings a blade or looses arrows, and one that is hurt has a bar for its health.
void paintUnitFigure(Canvas& canvas, const Projector& view, const CrowdState& units, std::size_t row,
                     Colour colour, Frame frame);

}  // namespace backlot::ui
