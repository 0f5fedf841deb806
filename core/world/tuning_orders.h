#pragma once

#include "core/events/event.h"
#include "core/world/command.h"
#include "core/world/world.h"

namespace backlot {

/// Sets a term of the crowd's tuning or of the missions', or refuses a value that is out of its range.
void tune(World& world, const Command& command, EventSink& events);

}  // namespace backlot
