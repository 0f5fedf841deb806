#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"

// The route owner's states off the lanes. The vehicle is real in them.

namespace backlot {

/// GoToStraightLine and GoToNavmesh.
Step driveToTarget(RouteOwner& self, DriveContext& ctx);

/// GetToRoadUsingNavmesh: to the goal's lane, and then along it until it is lined up.
Step getToRoad(RouteOwner& self, DriveContext& ctx);

/// Waits, and then looks for another way.
Step failedWith(RouteOwner& self, DriveContext& ctx, Setback setback, const Because& because);

/// Why its goal no longer fits its target, if so.
Because hasTargetMoved(const RouteOwner& self, const DriveContext& ctx);

}  // namespace backlot
