#pragma once

#include "core/map/map.h"
#include "widgets/viewport/canvas.h"

namespace backlot::ui {

Colour colourOf(Signal signal);

/// Marks each lane's stop line: a bar for red, two blocks for amber and an arrowhead for green.
void paintStopLights(Canvas& canvas, const Projector& view, const Map& map, const Junction& junction,
                     Frame frame);

/// The foot of the post that stands at the kerb beside an arm's stop line. The arm must have lanes in.
Vec3 signalPostAt(const Map& map, const Arm& arm);
void paintSignalPost(Canvas& canvas, const Projector& view, const Map& map, const Junction& junction,
                     const Arm& arm, Frame frame);

}  // namespace backlot::ui
