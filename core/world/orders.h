#pragma once

#include "core/world/crowd_step.h"

namespace backlot {

/// Hands a command to the system that it is for. A refused command changes nothing.
void carryOut(const Assets& assets, World& world, const Command& command, CrowdStepper& crowds,
              const Workers& workers, EventSink& events);

}  // namespace backlot
