#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(ApproachState, Drive, Wait)

/// Drives to the kerb nearest to a target that no road leads to. If that is an entity, it waits there and
/// sets off again when the target has moved on.
struct Approach {
    using State = ApproachState;

    Vec3 target{0};
    float speed = 0;
    bool targetHasHeight = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
