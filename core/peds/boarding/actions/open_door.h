#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(OpenDoorState, TryHandle, Pull)

/// Opens a door from its entry point. It fails if the door is locked.
struct OpenDoor {
    using State = OpenDoorState;

    DoorPlace door = DoorPlace::None;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
