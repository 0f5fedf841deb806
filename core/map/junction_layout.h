#pragma once

#include "core/base/workers.h"
#include "core/map/road_network.h"

namespace backlot {

/// The nodes that act as one junction, and the road ends that lead into it.
struct Cluster {
    std::vector<std::int32_t> nodes;
    std::vector<RoadEnd> arms;
    std::vector<std::int32_t> innerRoads;
};

/// Of each road, as yet untrimmed.
std::vector<RoadShape> shapeRoads(const RoadNetwork& network, const Workers& workers);

/// Trims each road back until it is clear of the others at its junctions, and sets its `start` and `end`.
/// A road left too short to hold a car joins its two nodes into one junction.
std::vector<Cluster> layOutJunctions(const RoadNetwork& network, std::vector<RoadShape>& shapes,
                                     const Workers& workers);

}  // namespace backlot
