#pragma once

#include "core/peds/people.h"

namespace backlot {

/// Every invariant of seats, reservations, controls and doors that is broken now.
std::vector<Breach> findBreaches(const People& people);

/// Records each breach when it begins: as a violation, or as a notice if an injected fault accounts for it.
void checkInvariants(const People& people);

}  // namespace backlot
