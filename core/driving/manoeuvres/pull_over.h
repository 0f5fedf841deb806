#pragma once

#include "core/driving/route/kerb.h"

namespace backlot {

NAMED_ENUM(PullOverState, FindStretch, DriveToKerb, Slow, Stop)

/// Finds a free stretch of kerb ahead, clear of junctions, and stops along it.
struct PullOver {
    using State = PullOverState;

    Vec3 spot{0};
    float speed = 0;
    LaneIndex lane = kNoLane;
    float distance = 0;
    Kerb kerb = Kerb::None;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
