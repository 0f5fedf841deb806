#pragma once

#include "core/map/junction.h"
#include "core/map/sweep.h"

namespace backlot {

/// Fills a junction's clearances from its turns' sweeps, which are in the order of Junction::sweepIndex,
/// and empty where a size cannot drive a turn. Marks the turns that need a lease.
void findConflicts(Junction& junction, std::span<Lane> lanes, std::span<const Sweep> sweeps);

}  // namespace backlot
