#pragma once

#include "core/map/movements.h"

namespace backlot {

/// One turn to be built: a movement made from one lane into another.
struct LaneLink {
    LaneIndex from = kNoLane;
    LaneIndex to = kNoLane;
    const Movement* movement = nullptr;
};

/// Shares the movements out among the lanes, by their arrows if they have them. Each lane that arrives gets
/// a way on, and each lane that leaves gets a way in. Links from one lane are consecutive.
std::vector<LaneLink> linkLanes(const Map& map, const Junction& junction,
                                std::span<const Movement> movements);

}  // namespace backlot
