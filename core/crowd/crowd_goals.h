#pragma once

#include "core/crowd/crowd_state.h"
#include "core/events/event.h"
#include "core/map/map.h"

// What each crowd makes for.

namespace backlot::crowd {

/// Where a vehicle is; none if it is gone.
using VehicleLocator = std::function<std::optional<Vec3>(EntityId)>;

CrowdGoal goalAtBuilding(const Map& map, std::int32_t building);

/// With no goal it stands. It keeps to its old ways until the field for the new goal is due.
void setGoal(CrowdState& state, std::uint32_t crowd, const std::optional<CrowdGoal>& goal);

/// Keeps up with goals that move. A crowd whose goal is gone stands, or if it has a team, finds an enemy.
void followGoals(CrowdState& state, Frame frame, const Map& map, const VehicleLocator& locate,
                 EventSink& events);

}  // namespace backlot::crowd
