#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(BackAndForthState, Wait, Forward, Reverse)

/// A leaf of Block: it stands across the road, and shunts so as to keep its middle on its quarry's line.
struct BackAndForth {
    using State = BackAndForthState;

    float lacks = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
