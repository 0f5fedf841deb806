#pragma once

#include "navmesh/query/graph.h"

namespace backlot::nav {

/// The gates that a path passes, in order.
using Corridor = std::vector<const Gate*>;

/// The shortest line from `start` to `end` through a corridor in which no gate ends a leg. It has a point at
/// each corner, and wherever the slope of the ground changes.
std::vector<Vec3> tautLine(Graph& graph, Cell& startCell, Vec3 start, Corridor corridor, Vec3 end);

}  // namespace backlot::nav
