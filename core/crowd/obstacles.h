#pragma once

#include "core/base/footprint.h"
#include "core/crowd/group_views.h"
#include "core/crowd/right_of_way.h"

namespace backlot::crowd {

/// What units keep out of in one frame, and a way to find it by place.
struct Obstacles {
    std::vector<Obstacle> list;
    BoxTree boxes;
};

/// The bodies, the ground kept clear, and the ways of higher ranks that some unit can reach.
Obstacles obstaclesAmong(const CrowdState& state, const GroupViews& views, std::span<const Footprint> bodies,
                         std::span<const Footprint> keptClear, Standoffs& standoffs);

/// The ground that lower ranks leave to a unit which goes along `way`.
Footprint groundClaimedBy(const CrowdState& state, std::size_t row, Vec2 way);

}  // namespace backlot::crowd
