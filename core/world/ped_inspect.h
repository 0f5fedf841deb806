#pragma once

#include "core/world/inspect.h"

namespace backlot {

std::vector<Snapshot> inspectPed(const Assets& assets, const World& world, const Ped& ped);

Because reasonOf(const Ped& ped);

/// What follows its name.
std::string pedStatus(const Assets& assets, const Ped& ped);

// Each adds to a vehicle's snapshot of that name.
void addSeats(const Assets& assets, const World& world, const Vehicle& vehicle, Snapshot& seats);
void addSeatReservations(const Assets& assets, const World& world, const Vehicle& vehicle,
                         Snapshot& reservations);
void addDoors(const Assets& assets, const World& world, const Vehicle& vehicle, Snapshot& doors);

/// A vehicle's seats and doors, whether or not it has a cabin at this frame. A token driver has the id that
/// it would have as a ped.
Cabin cabinAsSeen(const Assets& assets, const World& world, const Vehicle& vehicle);

}  // namespace backlot
