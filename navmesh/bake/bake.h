#pragma once

#include "navmesh/bake/tile_input.h"
#include "navmesh/stages.h"

// The stages from a tile's input to its polygons. None fills in the tile's hash.

namespace backlot::nav {

/// The tile without any voxels, if it is empty or one bare, level surface; most of a large map is.
std::optional<Tile> plainTile(const TileInput& input);

/// Recast's polygons, relative to the input's origin, at the heights of their voxels.
Tile runRecast(const TileInput& input);

/// Runs Recast again, and keeps what each stage made.
Stages recordStages(const TileInput& input);

/// Moves Recast's corners onto the true surface, and into the world.
void settle(Tile& tile, const TileInput& input);

}  // namespace backlot::nav
