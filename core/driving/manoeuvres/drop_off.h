#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(DropOffState, PullOver, LetOut)

/// Pulls over, and waits until its passengers have got out.
struct DropOff {
    using State = DropOffState;

    float speed = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
