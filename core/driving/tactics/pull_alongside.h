#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(PullAlongsideState, Choose, CatchUp, HoldLeft, HoldRight, CutIn, HoldFront)

/// Keeps an offset from its quarry: beside it, or in front. With none given, it takes the side that has room,
/// and keeps behind while neither has.
struct PullAlongside {
    using State = PullAlongsideState;

    Vec2f offset{0};
    float speed = 0;
    PullAlongsideState choice = PullAlongsideState::Choose;
    bool hasOffset = false;
    std::array<std::byte, 2> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
