#pragma once

#include "core/formats/open.h"
#include "core/formats/osm/road_tags.h"

namespace backlot::osm {

struct RunPoint {
    std::optional<Id> id;  ///< None where the crop cuts the way.
    Vec2 degrees{0};
    bool clipped = false;  ///< The way goes on from here, outside the extract or the crop.
};

/// An unbroken stretch of a road's way that lies in the extract and the crop.
struct Run {
    Id way = 0;
    RoadTags tags;
    std::vector<RunPoint> points;  ///< At least two.
};

std::vector<Run> findRuns(const Extract& extract, const ImportOptions& options, Omissions& omissions);

}  // namespace backlot::osm
