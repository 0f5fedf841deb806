#pragma once

#include "core/world/inspect.h"

namespace backlot {

// Every snapshot apart from the pose.
std::vector<Snapshot> inspectVehicle(const Assets& assets, const World& world, const Vehicle& vehicle);
std::vector<Snapshot> inspectTrailer(const Assets& assets, const World& world, const Trailer& trailer);

/// What sets its speed, or keeps it from moving.
Because reasonOf(const World& world, const Vehicle& vehicle);

/// What keeps a slow vehicle from going round that, if anything does.
Because hindranceOf(const World& world, const Vehicle& vehicle);

/// Both, as words that follow its name.
std::string vehicleStatus(const Assets& assets, const World& world, const Vehicle& vehicle);

}  // namespace backlot
