#pragma once

#include "core/events/event.h"
#include "core/world/command.h"
#include "core/world/world.h"

namespace backlot {

/// Closes or opens a road, or loads or unloads the region round `target`.
void orderRoads(const Map& map, World& world, const Command& command, const Place& target, EventSink& events);

}  // namespace backlot
