#pragma once

#include "core/formats/osm/buildings.h"
#include "core/formats/osm/projection.h"

namespace backlot::osm {

/// Adds the plots to a map that has its roads, less whatever those roads and their junctions cover.
Result<> writeBuildings(const std::vector<Plot>& plots, const Projection& projection, AuthoredMap& map,
                        Omissions& omissions);

}  // namespace backlot::osm
