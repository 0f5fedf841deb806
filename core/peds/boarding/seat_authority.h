#pragma once

#include "core/peds/people.h"

// The only code that changes who sits where. The vehicle's side is the record, and the ped's a copy.

namespace backlot {

/// The seven gates. Either pointer may be null. A ped that sits in this vehicle may move within it.
SeatGate judgeSeating(const Cabin* cabin, const Ped* ped, int seat);

/// The reason for a gate that has failed, where the ped and the vehicle exist.
Because refusalOf(SeatGate gate, const Cabin& cabin, const Ped& ped, int seat);

/// A ped that appears in a seat, and has not walked to it, pays no heed to a reservation.
enum class Arrives : std::uint8_t { ByIntent, ByFiat };

/// Writes both sides or neither, and puts the body at rest in the seat.
SeatGate seatPed(const People& people, Cabin& cabin, Ped& ped, int seat, Arrives how, bool recorded = true);

/// Clears both sides, and leaves the body on foot where it is.
void unseatPed(const People& people, Ped& ped);

/// Strikes from the seats each ped that does not sit there; true if there was one.
bool repairSeats(const People& people, Cabin& cabin);
/// Rewrites a ped's copy if it is wrong; true if it was.
bool repairCopy(const People& people, Ped& ped);

/// Whether both records put a ped in the driver's seat.
bool hasDriver(const PedState& state, const Cabin& cabin);
/// Tells the vehicle whether it has a driver. One that has lost its driver loses its controls.
void refreshDriver(const People& people, const Cabin& cabin);

}  // namespace backlot
