#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(GrabDoorState, Hang)

/// Hangs on to the door of a vehicle that moves off. It is done if the vehicle stops, and fails if it lets
/// go.
struct GrabDoor {
    using State = GrabDoorState;

    DoorPlace door = DoorPlace::None;
    std::int8_t seat = kNoSeat;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
