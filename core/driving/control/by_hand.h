#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(ByHandState, Drive)

/// Holds a slot for a person at the wheel. It writes no controls: the vehicle offers the person's in its
/// name.
struct ByHand {
    using State = ByHandState;

    float heldFor = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
