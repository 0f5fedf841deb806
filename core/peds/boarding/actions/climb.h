#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(ClimbState, Move, Wait)

/// Moves a body into a seat, out of one, or from one to another. It changes no relation.
struct Climb {
    using State = ClimbState;

    std::int8_t to = kNoSeat;
    DoorPlace door = DoorPlace::None;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
