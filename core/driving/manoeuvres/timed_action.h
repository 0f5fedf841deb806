#pragma once

#include "core/tasks/task.h"

namespace backlot {

class DriveContext;

NAMED_ENUM(TimedState, Act)
NAMED_ENUM(TimedKind, Wait, Brake, Reverse, Turn, Forward, HandbrakeTurn, HandbrakeStraight)

/// Holds one set of controls for a time, and looks at nothing. The vehicle is real meanwhile, and does not
/// count as stuck.
struct TimedAction {
    using State = TimedState;

    float seconds = 0;
    float speed = 0;
    float steer = 0;
    Frame endsAt = 0;
    TimedKind kind = TimedKind::Wait;
    bool replicated = false;
    bool keepsLane = false;
    std::byte padding{};

    static const RecordType kType;
    static const TaskType kTask;

    static Step update(TimedAction& self, DriveContext& ctx);
};

/// With the speed and the steering that suit its kind.
TimedAction timedAction(TimedKind kind, float seconds);

}  // namespace backlot
