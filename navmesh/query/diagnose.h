#pragma once

#include "navmesh/bake/tile_store.h"
#include "navmesh/diagnosis.h"

namespace backlot::nav {

Diagnosis diagnose(TileStore& tiles, const Spot& spot);

}  // namespace backlot::nav
