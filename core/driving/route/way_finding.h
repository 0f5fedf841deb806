#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"

namespace backlot {

/// The choice between the roads, a straight line and the navmesh, as the route owner's next step. It sets
/// the goal for that state. If the state is Stop or WaitBeforeMovingAgain, the reason is the `hindrance`.
Step chooseWay(RouteOwner& self, DriveContext& ctx);

}  // namespace backlot
