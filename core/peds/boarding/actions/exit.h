#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(ExitState, Start, PickDoor, Shuffle, ExitSeat, SetOutOfVehicle, CloseDoor, Finish)

/// The policy of getting out of a vehicle. Its leaves do the moving.
struct Exit {
    using State = ExitState;

    DoorPlace door = DoorPlace::None;
    std::int8_t via = kNoSeat;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
