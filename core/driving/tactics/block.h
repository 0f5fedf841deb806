#pragma once

#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(BlockState, Analyse, CatchUp, GetAhead, FallBack, CruiseInFront, BrakeAcross, BackAndForth, Hold)

/// Gets in front of its quarry, stops it, and keeps it there. It works out the geometry of the two and of the
/// road, and chooses a move from that.
struct Block {
    using State = BlockState;

    float speed = 0;
    float roadWidth = 0;
    BlockState choice = BlockState::Analyse;
    bool sharesRoad = false;
    std::array<std::byte, 2> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
