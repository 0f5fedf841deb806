#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(AvoidanceState, GoToPoint, ThreePointTurn, WaitForTraffic, WaitForPed, TemporarilyBrake, Swerve)

/// The middle driving layer. On a lane it lowers the route's speed to what is safe behind vehicles, objects
/// and people on foot; off the lanes it also steers round them.
struct Avoidance {
    using State = AvoidanceState;

    static constexpr float kNoGoal = 1e6;

    Vec2 point{0};
    float speed = 0;
    float reach = kNoGoal;
    Because limiter;
    float safeSpeed = 0;
    float stuckFor = 0;
    float heldFor = 0;
    std::uint8_t turnsTried = 0;
    bool touching = false;
    bool weaves = false;
    std::byte padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
