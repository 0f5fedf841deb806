#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(BrakeAcrossState, TakePosition, Brake)

/// A leaf of Block: it takes position, and then brakes with the wheel over, to stand across its quarry's
/// line.
struct BrakeAcross {
    using State = BrakeAcrossState;

    float side = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
