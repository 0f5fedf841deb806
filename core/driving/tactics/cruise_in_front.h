#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(CruiseInFrontState, Slow)

/// A leaf of Block: it keeps to its quarry's line, and slows. The layers beneath turn it off walls.
struct CruiseInFront {
    using State = CruiseInFrontState;

    float speed = 0;
    float pace = -1;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
