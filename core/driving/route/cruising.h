#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"

namespace backlot {

/// The route owner's state Cruise.
Step cruise(RouteOwner& self, DriveContext& ctx);

/// A route is kept until its target moves, it is closed, or the vehicle cannot follow it.
Because reasonToReplan(RouteOwner& self, const DriveContext& ctx);

}  // namespace backlot
