#pragma once

#include "core/peds/ped.h"
#include "widgets/viewport/vehicle_painter.h"

namespace backlot::ui {

/// The doors that are not shut, on the side that faces the eye or on the other.
void paintDoors(Canvas& canvas, const Projector& view, const VehicleLook& look, bool nearSide);

/// The seats and those in them, to be seen through the roof.
void paintInterior(Canvas& canvas, const Projector& view, const VehicleLook& look);

}  // namespace backlot::ui
