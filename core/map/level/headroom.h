#pragma once

#include "core/map/level/level.h"

namespace backlot {

/// Drops each triangle from `first` on that reaches into the space that a vehicle needs on some lane. Where
/// roads pass each other closely, the deck or parapet of one would otherwise wall up the other.
void keepLanesOpen(std::vector<LevelTriangle>& triangles, std::size_t first, const Map& map);

}  // namespace backlot
