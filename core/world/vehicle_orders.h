#pragma once

#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// The handling that a SetHandling command asks for, before it is judged.
Handling askedHandling(const Handling& before, const VehicleType& type, const Command& command);

/// Carries out a command for the vehicle in a slot. `target` is its target, for the actions that have one.
void orderVehicle(const Assets& assets, World& world, std::uint32_t slot, const Command& command,
                  const Place& target, EventSink& events);

}  // namespace backlot
