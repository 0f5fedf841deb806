#pragma once

#include "navmesh/bake/tile_store.h"

namespace backlot::nav {

Path findPath(TileStore& tiles, const Spot& from, const Spot& to, const PathOptions& options);

}  // namespace backlot::nav
