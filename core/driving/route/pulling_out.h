#pragma once

#include "core/driving/route/route_owner.h"

namespace backlot {

/// Shunts a vehicle out from between two parked ones, to stand beside the lane at its goal. It plans afresh
/// for each leg. Returns false once it is out, or has no way out.
bool pullOut(RouteOwner& self, DriveContext& ctx);

}  // namespace backlot
