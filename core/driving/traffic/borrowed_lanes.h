#pragma once

#include "core/driving/drive_context.h"

// A long vehicle's body swings over other lanes as it turns.

namespace backlot {

struct Intruder {
    Because because;
    bool anyStands = false;  ///< So that time alone may not clear the way.
};

/// Who keeps a large vehicle from a turn by being on a stretch that it borrows, or unable to stop short of
/// it.
Intruder checkBorrowedLanes(const Surroundings& around, LaneIndex turn, const VehicleType& type);

/// The borrowed stretches of arriving lanes, as standing occupants that traffic stops behind.
std::vector<Occupant> borrowedStretches(const RoadRules& rules, Fleet fleet);

}  // namespace backlot
