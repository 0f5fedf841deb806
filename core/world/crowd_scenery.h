#pragma once

#include "core/crowd/crowd_system.h"
#include "core/world/assets.h"
#include "core/world/world.h"

// The vehicles of a world, as units see them. A scenery refers to its world.

namespace backlot {

/// Every vehicle's body, and no ground kept clear.
CrowdScenery bodiesIn(const Assets& assets, const World& world);

/// The vehicles that may be near a unit, and the ground that they need.
CrowdScenery sceneryOf(const Assets& assets, const World& world);

/// The ground that units leave to a vehicle: beside it, and along its route. None for a parked one.
void addGroundNeeded(const Assets& assets, const World& world, std::size_t slot,
                     std::vector<Footprint>& ground);

}  // namespace backlot
