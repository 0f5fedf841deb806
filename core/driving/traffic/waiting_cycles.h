#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// Now and then, finds the rings of vehicles that each wait for the next, reports them, and gets them moving.
/// One that has another way out takes it. Failing that, the whole ring moves up at once.
void breakWaitingCycles(const Surroundings& around, Fleet fleet, EventSink& events);

}  // namespace backlot
