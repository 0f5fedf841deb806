#pragma once

#include "core/driving/missions/siren_policy.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(PoliceState, Choose, Cruise, Follow, Ram, Block)

/// Chooses a tactic by its quarry's wanted level, and delegates.
struct Police {
    using State = PoliceState;

    float speed = 0;
    float height = 0;
    Frame restsUntil = 0;
    SirenPolicy siren = SirenPolicy::Auto;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
