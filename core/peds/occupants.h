#pragma once

#include "core/peds/people.h"

// Who is in which vehicle, apart from boarding: cabins come and go, and a token driver becomes a ped and
// back. No reference to a ped or a cabin survives any of these.

namespace backlot {

/// The cabin of the vehicle in a slot. If it has none it gets one, and its token driver becomes a ped.
Cabin& openCabin(const People& people, std::uint32_t slot);

/// Adds a ped, on foot.
Ped& addPed(const People& people, const Ped& ped);
/// Takes a ped out of its seat and of the world.
void removePed(const People& people, EntityId ped, const Because& because);

/// Makes a driver for a vehicle that has never had one named, if its seat is free.
void provideDriver(const People& people, std::uint32_t slot);
void removeDriver(const People& people, std::uint32_t slot, const Because& because);

/// Makes a ped in a seat that is free and usable, and gives its id.
EntityId seatStranger(const People& people, std::uint32_t slot, int seat);

/// Whether it is the driver that was made for the vehicle in which it sits, and so may go back to being a
/// token.
bool isMadeDriver(const PedState& state, const DrivingState& driving, const Ped& ped);

/// Drops the cabins of vehicles that are gone. Their named peds are left on foot.
void dropAbandonedCabins(const People& people);

/// Opens a cabin for each vehicle that a ped's task concerns, and notes who is boarding.
void openWantedCabins(const People& people);

/// Makes occupants real in the real tier and fake outside it, and drops the cabins that no longer matter.
void swapOccupants(const People& people);

}  // namespace backlot
