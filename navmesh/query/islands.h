#pragma once

#include "navmesh/diagnosis.h"
#include "navmesh/query/locator.h"

namespace backlot::nav {

/// The parts of the navmesh that lie wholly within these tiles, largest first. If no part leads out of them,
/// the largest is the mainland, and is not listed.
std::vector<Island> findIslands(TileStore& tiles, std::span<const TileKey> keys);

/// The island that a polygon is on, if the tiles round it show that it is on one.
std::optional<Island> islandUnder(TileStore& tiles, PolygonRef polygon);

}  // namespace backlot::nav
