#pragma once

#include "core/editing/items.h"
#include "core/map/mesh_surfaces.h"

// Cutting, joining and turning roads. Each does nothing if what it names does not exist.

namespace backlot::edit {

/// Cuts a road `along` metres from its start, and returns the new node. The first part keeps the id, and the
/// second is the last of the roads.
std::string splitRoad(Scene& scene, const std::string& road, double along);

/// Whether exactly two roads meet there, with lanes that match.
bool canJoinAt(const AuthoredMap& map, const std::string& node);
/// Makes them one road, which passes through the place of the node.
void joinRoadsAt(Scene& scene, const std::string& node);

/// Swaps its ends, so that a one-way road runs the other way.
void reverseRoad(Scene& scene, const std::string& road);

/// The roads of one node move to another. A straight road between the two goes.
void mergeNodes(Scene& scene, const std::string& node, const std::string& into);

RoadShape shapeIn(const AuthoredMap& map, const Road& road);

}  // namespace backlot::edit
