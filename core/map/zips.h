#pragma once

#include "core/map/map.h"
#include "core/map/sweep.h"

namespace backlot {

/// Finds a junction's zips from its turns' sweeps, as for findConflicts, which must have run.
void findZips(Map& map, Junction& junction, std::span<const Sweep> sweeps);

}  // namespace backlot
