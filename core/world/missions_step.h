#pragma once

#include "core/driving/missions/quarry.h"
#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

// What missions need of the systems that come after driving.

namespace backlot {

/// A seated ped is chased as its vehicle, and a trailer as its tractor.
std::optional<Quarry> quarryOf(const Assets& assets, const World& world, const Mission& mission);

/// Tells the passengers of a drop-off to get out, and counts those of every mission.
void servePassengers(const Assets& assets, World& world, EventSink& events);

}  // namespace backlot
