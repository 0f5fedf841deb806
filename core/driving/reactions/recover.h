#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(RecoverState, Wait)

/// The answer to a collision: it stops, stands for a moment, and lets the task below go on.
struct Recover {
    using State = RecoverState;

    Because cause;
    float stood = 0;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
