#pragma once

#include "core/peds/people.h"

namespace backlot {

/// The reservation gate, for a seat that exists. An occupied seat may be reserved.
ReservationResult judgeReservation(const Cabin& cabin, const Ped& ped, int seat);

/// Reserves the seat for the ped's intent, if the gate allows.
ReservationResult reserveSeat(const People& people, Cabin& cabin, const Ped& ped, int seat, bool inPassing);

/// The reason for a result that waits or is refused.
Because refusalOf(const ReservationResult& result);

// Each gives whether there was anything to release.
bool releaseSeat(const People& people, Cabin& cabin, const Ped& ped, int seat);
bool releaseAll(const People& people, const Ped& ped);
/// All but that of the seat which its intent wants.
bool releasePassing(const People& people, Cabin& cabin, const Ped& ped);

}  // namespace backlot
