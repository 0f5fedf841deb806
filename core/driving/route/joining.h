#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// Puts a vehicle that is on no lane onto the nearest that runs its way, without moving it. One that
/// stands beside the lane first waits for a gap. If it cannot join, the route's answer says why.
void joinRoad(const RoadRules& rules, Fleet fleet, std::uint32_t slot, const Workers& workers);

}  // namespace backlot
