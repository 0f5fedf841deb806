#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/traffic/turn_table.h"

// Where lanes merge, each vehicle casts a shadow on the other lane, and those behind fall in with it.

namespace backlot {

/// Whether vehicles of these types may hold both turns at once.
bool canZip(const Map& map, LaneIndex turn, const VehicleType& type, LaneIndex other,
            const VehicleType& otherType);

/// Whether whichever of the two is further from the place where they meet can fall in behind the other.
bool fitsInWith(const Surroundings& around, const JunctionRequest& request, const Lease& lease);

/// Whether the other, which has right of way, would only have to ease off to fall in behind it.
bool fitsAheadOf(const Surroundings& around, const JunctionRequest& request, const JunctionRequest& other);

/// Adds those of a vehicle that asks to merge, or for a gap in the lane beside it.
void addRequestShadows(const RoadRules& rules, Fleet fleet, std::uint32_t slot, std::vector<Shadow>& shadows);

/// Those of the vehicles that have leave to merge.
std::vector<Shadow> leaseShadows(const RoadRules& rules, const TurnTable& turns, Fleet fleet);

}  // namespace backlot
