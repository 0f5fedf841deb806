#pragma once

#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// Without a height, a place is on the lowest surface: a tunnel or the foot of a ramp, or else the ground.
Vec3 surfaceAt(const Map& map, const Place& place);

/// Adds the scene's own vehicles, parked.
void placeVehicles(const Assets& assets, World& world, EventSink& events);

/// It arrives standing, takes the direction of a lane that it lands on, and plans its errand afresh.
void teleport(const Assets& assets, World& world, std::uint32_t slot, const Place& target, EventSink& events);

}  // namespace backlot
