#pragma once

#include "core/peds/ped.h"
#include "widgets/viewport/canvas.h"

namespace backlot::ui {

inline constexpr double kPedHeight = 1.75;  // m

/// The same wherever that ped is shown.
Colour colourOfPed(EntityId ped);

/// How much of a figure shows, in metres above the ground.
struct Stature {
    double top = kPedHeight;
    double hiddenBelow = 0;
};

/// A figure that swings its legs as it walks; from far, a dot.
void paintPed(Canvas& canvas, const Projector& view, const Ped& ped, Stature stature = {});

}  // namespace backlot::ui
