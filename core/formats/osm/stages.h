#pragma once

#include "core/formats/osm/projection.h"
#include "core/formats/osm/runs.h"
#include "core/formats/roads/layout.h"

// The stages that turn ways into roads, in the order in which they run.

namespace backlot::osm {

using namespace roads;

/// Splits the runs into links wherever they share a point.
Network buildNetwork(const std::vector<Run>& runs, const Projection& projection, Omissions& omissions);

/// Tells the loose ends at which traffic leaves the map from dead ends.
void markEdges(Network& network, const Extract& extract);

/// Needs each link to be part of one way, so it comes before joining.
void addBans(Network& network, const Extract& extract, Omissions& omissions);

/// Gives signals and signs to the junctions that they guard.
void addControls(Network& network, const Extract& extract, Omissions& omissions);

/// Fills in the map's nodes, roads and bans.
void writeRoads(const Network& network, AuthoredMap& map);

}  // namespace backlot::osm
