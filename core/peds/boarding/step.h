#pragma once

#include "core/peds/boarding/seat_resolver.h"

#include <optional>

namespace backlot {

/// Takes a vehicle task through the relation pipeline, and leaves the result in `ped.step`. Without an
/// arrival it stops short of the resolver, unless that is sure to refuse, and is safe to run in every frame.
StepOutcome runStep(const People& people, Ped& ped, PedSlot& slot, std::optional<Arrival> arrival = {});

/// Rejects the intent of a body that cannot do what it asks, and aborts its task.
void rejectAction(const People& people, Ped& ped, const Because& because);

/// Hands the lifecycle bridge a result whose moment has passed.
void deliverLateResult(const People& people, Ped& ped);

}  // namespace backlot
