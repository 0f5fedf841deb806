#pragma once

#include "core/peds/boarding/stale_record.h"
#include "core/peds/people.h"

namespace backlot {

inline constexpr double kRepairWithin = 5;  // s, for which a record that a fault made stale may stay so

/// Breaks off what the body is doing. A boarding intent is rejected, and its task begins again after a pause.
void interruptMotion(const People& people, Ped& ped, const Because& because);

/// Writes a wrong record behind the authority's back, and gives what it wrote; nothing if the ped has no
/// dealings with a seat.
Because makeStale(const People& people, Ped& ped, StaleRecord record);

}  // namespace backlot
