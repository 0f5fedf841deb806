#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(EnterState, Start, GoToVehicle, GoToDoor, OpenDoor, EnterSeat, WaitForOccupant, SetInSeat,
           CloseDoor, Shuffle, GrabDoor)

/// The policy of getting into a seat, from outside or from another seat. Its leaves do the moving.
struct Enter {
    using State = EnterState;

    Vec2 vehicleAt{0};
    EntityId occupant;
    float stoodFor = 0;
    float movedFor = 0;
    std::int8_t seat = kNoSeat;
    std::int8_t via = kNoSeat;
    DoorPlace door = DoorPlace::None;
    std::uint8_t attempts = 0;
    std::uint8_t locked = 0;
    std::uint8_t unreached = 0;
    bool hasForced = false;
    std::byte padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
