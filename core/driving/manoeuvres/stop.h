#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(StopState, Brake, Hold)

/// Stops along the road, and holds.
struct Stop {
    using State = StopState;

    Because cause;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
