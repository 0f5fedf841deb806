#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(FollowState, Dispatch, Drive, Fly, Dive)

/// Keeps a distance behind its quarry: a car by road, and a helicopter or a submarine at its own height.
struct Follow {
    using State = FollowState;

    float speed = 0;
    float distance = -1;
    float height = 0;
    bool hurries = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
