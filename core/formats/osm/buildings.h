#pragma once

#include "core/formats/omissions.h"
#include "core/formats/osm/extract.h"
#include "core/map/authored_map.h"

namespace backlot::osm {

/// A building as it is mapped: with courtyards, and perhaps across a road.
struct Plot {
    bool isRelation = false;
    Id id = 0;
    Outline outline;  ///< In degrees until it is projected, as are the courtyards.
    std::vector<Outline> courtyards;
    double floor = 0;   ///< m
    double height = 0;  ///< m above its floor
};

/// The buildings above the ground whose middles lie in the crop.
std::vector<Plot> findPlots(const Extract& extract, const std::optional<Bounds>& crop, Omissions& omissions);

}  // namespace backlot::osm
