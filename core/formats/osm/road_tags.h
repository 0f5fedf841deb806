#pragma once

#include "core/formats/omissions.h"
#include "core/formats/osm/extract.h"
#include "core/map/authored_map.h"

namespace backlot::osm {

/// What a way's tags say about it as a road.
struct RoadTags {
    Road road;               ///< Without id, nodes or shape. Forward is the way's own direction.
    int layer = 0;           ///< Higher layers pass over lower ones.
    bool offGround = false;  ///< A bridge or a tunnel.
};

/// Of a value of the `highway` tag, if that is a road for cars.
std::optional<RoadClass> classOfHighway(std::string_view highway);

/// Nothing if the way is no road for cars.
std::optional<RoadTags> readRoadTags(const Way& way, bool serviceRoads, Omissions& omissions);

}  // namespace backlot::osm
