#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(RamState, Start, Ram, Finish)

/// Strikes its quarry a number of times, and backs off after each.
struct Ram {
    using State = RamState;

    float speed = 0;
    Frame backsOffUntil = 0;
    std::int32_t contacts = 0;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
