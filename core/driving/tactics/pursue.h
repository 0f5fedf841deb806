#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(PursueState, GetBehind, Pursue, Search)

/// Chases its quarry for as long as it, or another pursuer, has it in sight. Pursuers take their places in a
/// file.
struct Pursue {
    using State = PursueState;

    Vec3 expectedAt{0};
    float speed = 0;
    Frame seenAt = 0;
    bool sees = false;
    bool hasLookedThere = false;
    std::array<std::byte, 6> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
