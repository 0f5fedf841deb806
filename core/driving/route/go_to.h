#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(GoToState, Drive)

/// The route owner with a goal: it ends when the vehicle stands there, or cannot get there.
struct GoTo {
    using State = GoToState;

    Vec3 target{0};
    EntityId follows;
    float speed = 0;
    bool targetHasHeight = false;
    bool wanders = false;
    bool staysOnRoad = false;
    std::uint8_t knocks = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
