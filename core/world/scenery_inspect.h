#pragma once

#include "core/world/inspect.h"

// Walls and props, which are entities so that a reason can name them.

namespace backlot {

/// None unless the map has that wall or prop.
std::optional<Vec3> placeOfScenery(const AuthoredMap& map, EntityId entity);

Snapshot inspectScenery(const AuthoredMap& map, EntityId entity);

}  // namespace backlot
