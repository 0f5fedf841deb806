#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(DoorApproachState, Plan, Direct, PointRoute, NavMesh, Wait)

/// Walks to a door's entry point, and takes the door or queues for it. It fails if no way leads there.
struct DoorApproach {
    using State = DoorApproachState;

    DoorPlace door = DoorPlace::None;
    bool mayTakeDoor = true;

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
