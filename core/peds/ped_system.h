#pragma once

#include "core/peds/walking/street.h"

namespace backlot {

/// After the orders, and before tiers and driving: opens the cabins that are wanted, and tells each vehicle
/// whose driver is getting in or out to stand.
void preparePeds(const People& people);

/// After the vehicles have moved: runs each ped's tasks, moves bodies and doors, and checks the invariants.
void stepPeds(const People& people, const LevelNavMesh& level, const Workers& workers);

/// Stands a ped on the ground at a place, or on the nearest that there is.
void putOnGround(Street& street, Ped& ped, const Place& place);

}  // namespace backlot
