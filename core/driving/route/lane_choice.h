#pragma once

#include "core/driving/route/look_ahead.h"
#include "core/driving/route/route_owner.h"

namespace backlot {

/// Decides when to change lanes and when to overtake. What prevents it is left in `self.hindrance`.
void chooseLane(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead, SpeedCap& cap);

}  // namespace backlot
