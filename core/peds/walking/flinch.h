#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(FlinchState, Frozen)

/// An event's task: the ped does nothing at all for a while.
struct Flinch {
    using State = FlinchState;

    double seconds = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
