#pragma once

#include "core/driving/route/look_ahead.h"
#include "core/driving/route/route_owner.h"

// One frame of the route owner's work on a road, whatever its state.

namespace backlot {

/// Metres that its goal has gone along its lane with a target that drives on. Without that, a follower would
/// brake for the place that it last planned for, and speed up at each new plan.
double slideOfGoal(const RouteOwner& self, const DriveContext& ctx);

/// Extends the route if it is nearly used up. If no way to the goal is left, that is the `hindrance`.
LookAhead planAndLook(RouteOwner& self, DriveContext& ctx);

/// Asks for the next junction, chooses a lane and sets the indicator. What sets the speed is the `limiter`.
float chooseSpeed(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead);

/// The same, and hands a point and the speed down. Returns the limiter.
const Because& drive(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead);

/// Brakes, along its lane if it has one, and asks nothing of junctions.
void halt(RouteOwner& self, DriveContext& ctx);

inline bool isRefusal(const Because& answer) {
    return answer.reason != Why::None && answer.reason != Why::MayEnter;
}

}  // namespace backlot
