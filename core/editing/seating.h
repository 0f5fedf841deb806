#pragma once

#include "core/editing/items.h"

// Who sits in which vehicle at frame 0. The file lists passengers from seat 1 on with no gaps, so when one
// leaves, those behind move up.

namespace backlot::edit {

/// With the driver's.
int seatCountOf(const Scene& scene, const VehicleSetup& vehicle);
/// The driver first, if there is one.
std::vector<std::string> occupantsOf(const VehicleSetup& vehicle);
/// Null for a ped on foot.
const VehicleSetup* vehicleSeating(const Scene& scene, std::string_view ped);
/// Nothing if it is full.
std::optional<int> firstFreeSeat(const Scene& scene, const VehicleSetup& vehicle);
/// Where an occupant stands once it is taken out.
Place placeBeside(const Scene& scene, const VehicleSetup& vehicle, std::string_view ped);

/// Takes it from wherever it was. Whoever had that seat stands beside the vehicle.
void seatPed(Scene& scene, const std::string& ped, const std::string& vehicle, int seat);
/// Does nothing to a ped on foot.
void unseatPed(Scene& scene, const std::string& ped);
/// Forgets occupants that are gone, and takes out those for whom a vehicle has no seat.
void tidySeats(Scene& scene);

/// Returns its id.
std::string addPed(Scene& scene, PedSetup ped = {});

}  // namespace backlot::edit
