#pragma once

#include "core/driving/manoeuvres/course.h"
#include "core/tasks/task.h"

namespace backlot {

class DriveContext;

NAMED_ENUM(ShuntState, Drive)

/// Drives one leg of a course to the centimetre, forwards or in reverse, by handing down a point and a speed.
/// It waits for whatever is in the way, and fails if that stays.
struct Shunt {
    using State = ShuntState;

    Vec2 origin{0};
    Course leg;
    Because limiter;
    float speed = 1;
    float driven = 0;
    float heldFor = 0;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

/// Makes a shunt the task's child, with so many metres to go straight on from where the vehicle now is.
Shunt& shuntStraight(DriveContext& ctx, double metres, float speed);

}  // namespace backlot
