#pragma once

#include "core/driving/route/kerb.h"

namespace backlot {

NAMED_ENUM(GoToState,
           Drive,        // The route owner takes it there.
           KeepStation,  // It is near its quarry, and keeps to no lane.
           Wait,         // It has come as near to its quarry as it can.
           Fly)          // It has no wheels.

/// What kind of goal it has. All but the first move with the quarry of a mission, and are never reached.
NAMED_ENUM(GoalKind, Place,
           Trail,    // Behind it; on a road, by its rules.
           Station,  // Anywhere near it.
           Contact)  // The quarry itself.

/// The base of every manoeuvre and tactic, which only rewrite its goal. With a place for that, it ends when
/// the vehicle stands there. With any goal, it fails if it cannot get there.
struct GoTo {
    using State = GoToState;

    Vec3 target{0};
    EntityId follows;
    Vec2f station{0};
    float speed = 0;
    float closing = 0;
    GoalKind goal = GoalKind::Place;
    Kerb endsAt = Kerb::None;
    bool targetHasHeight = false;
    bool wanders = false;
    bool staysOnRoad = false;
    bool takesAnyRoad = false;
    bool hurries = false;
    std::uint8_t knocks = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

/// Makes a GoTo the task's child, with a goal so many metres ahead of the quarry and to its left.
GoTo& keepNearQuarry(DriveContext& ctx, GoalKind goal, TrackSpot station, float speed);

}  // namespace backlot
