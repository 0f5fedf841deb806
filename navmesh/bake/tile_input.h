#pragma once

#include "navmesh/bake/geometry_index.h"
#include "navmesh/settings.h"
#include "navmesh/tile.h"

namespace backlot::nav {

/// The voxel grid of every tile, from the settings.
struct TileGrid {
    explicit TileGrid(const Settings& settings);

    int cells;        ///< Across a tile.
    double cellSize;  ///< m; a whole number of cells fills the tile
    int radius;       ///< The agent's, in cells.
    int border;       ///< Cells round the tile that are baked with it, so that neighbours agree.
};

/// All that one tile is made from. Points are relative to `origin`, so that floats resolve them equally
/// well everywhere.
struct TileInput {
    TileKey key;
    Vec2 origin{0};
    Settings settings;
    Box box;  ///< The tile with its border.
    std::vector<Triangle> triangles;
    std::vector<Volume> volumes;

    std::uint64_t hash() const;
};

TileInput gatherInput(const GeometryIndex& index, const Settings& settings, TileKey key);

/// Whether a triangle faces up and is no steeper than the agent walks.
bool isWalkable(const Triangle& triangle, const Settings& settings);

}  // namespace backlot::nav
