#pragma once

#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// Starts the manoeuvre or the tactic that a command asks for, or refuses it.
void orderMission(const Assets& assets, World& world, std::uint32_t slot, const Command& command,
                  const Place& target, EventSink& events);

/// That of the order, or else the one that the craft has if it is under way, or else its type's.
double flyingHeight(const VehicleType& type, const Vehicle& vehicle, const Command& command);

}  // namespace backlot
