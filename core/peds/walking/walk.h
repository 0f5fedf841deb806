#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(WalkState, Plan, Follow, WaitForVehicle)

/// Walks to a point over the navmesh.
struct Walk {
    using State = WalkState;

    Vec3 goal{0};
    float pace = 0;
    bool goalHasHeight = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
