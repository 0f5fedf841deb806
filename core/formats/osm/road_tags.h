#pragma once

#include "core/formats/osm/omissions.h"
#include "core/map/authored_map.h"

namespace backlot::osm {

/// What a way's tags say about it as a road.
struct RoadTags {
    Road road;               ///< Without id, nodes or shape. Forward is the way's own direction.
    int layer = 0;           ///< Higher layers pass over lower ones.
    bool offGround = false;  ///< A bridge or a tunnel.
};

/// Nothing if the way is no road for cars.
std::optional<RoadTags> readRoadTags(const Way& way, bool serviceRoads, Omissions& omissions);

}  // namespace backlot::osm
