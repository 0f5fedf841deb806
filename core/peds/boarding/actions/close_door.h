#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(CloseDoorState, Push)

/// Shuts a door, unless someone is waiting for it.
struct CloseDoor {
    using State = CloseDoorState;

    DoorPlace door = DoorPlace::None;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
