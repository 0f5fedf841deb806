#pragma once

#include "core/driving/surroundings.h"

namespace backlot {

/// Adds a vehicle to each lane that it is on or has reserved: those of its route, and if it is off that,
/// those that it lies across.
void addOccupants(const RoadRules& rules, Fleet fleet, std::uint32_t slot, bool isPlayers,
                  std::vector<Occupant>& occupants);

/// The pieces of props, walls and buildings that stand on lanes.
struct RoadObjects {
    std::vector<Footprint> footprints;
    std::vector<Occupant> occupants;
};

RoadObjects findRoadObjects(const Map& map);

}  // namespace backlot
