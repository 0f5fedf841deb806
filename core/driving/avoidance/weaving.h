#pragma once

#include "core/driving/avoidance/outlook.h"

// Avoidance at speed near a quarry. The vehicle keeps to no lane, and picks a line beside the quarry's track.

namespace backlot {

/// Sets the point and lowers the speed.
void weave(const Avoidance& self, DriveContext& ctx, Outlook& outlook);

/// Why it could not drive on a line beside its quarry for the next few seconds, if so.
Because obstacleOnLine(const DriveContext& ctx, double aside);

/// The side of its quarry on which it would rather drive, `gap` metres from it: 1 is the left. Lanes that
/// run its way come first, then the other side of the road, then the pavement.
double betterSide(const DriveContext& ctx, double gap);

}  // namespace backlot
