#pragma once

#include "core/driving/route/kerb.h"

namespace backlot {

NAMED_ENUM(RouteState, FindRoute, Cruise, StopForJunction, WaitBeforeMovingAgain, GoToStraightLine,
           GoToNavmesh, GetToRoadUsingNavmesh, Burnout, RevEngine, PauseForUnloadedNodes, Stop)

/// What the route owner is asked for: to wander, to reach `target`, or to ask nothing more of junctions.
NAMED_ENUM(Errand, Wander, Reach, Halt)

/// What the next search for a route has to allow for.
NAMED_ENUM(Setback, None,
           MissedLane,  // It must make do with the lane that it is in.
           Stuck,       // It cannot follow its lane from where it stands.
           Blocked,     // Its road does not go on, so it has to turn round.
           AtRoadside,  // It has come as near to its target as the road goes.
           Cramped)     // Its target lies too close beyond an obstacle for a pass along the lanes.

/// The top driving layer. It chooses between road and open ground, keeps the route planned, changes lanes,
/// asks for junctions and sets the indicator, and each frame hands down one point and one speed. As a root,
/// it is what "cruise" runs.
struct RouteOwner {
    using State = RouteState;

    Because limiter;
    float speed = 1000;
    LaneIndex goalLane = kNoLane;
    float goalDistance = 0;
    float waited = 0;
    float leaderSpeed = 0;
    LaneIndex asksFor = kNoLane;
    Why waitingFor = Why::None;
    Errand errand = Errand::Wander;
    Setback setback = Setback::None;
    std::uint8_t failures = 0;
    bool targetHasHeight = false;
    bool wanders = false;
    bool staysOnRoad = false;
    Because hindrance;
    Vec3 target{0};
    Vec3 plannedFor{0};
    std::int32_t blockedRoad = -1;
    bool stopsShort = false;
    bool leavesRoad = false;
    Kerb endsAt = Kerb::None;
    bool takesAnyRoad = false;

    static const RecordType kType;
    static const TaskType kTask;

    Place targetPlace() const {
        return {Vec2(target), targetHasHeight ? std::optional(target.z) : std::nullopt};
    }
};

}  // namespace backlot
