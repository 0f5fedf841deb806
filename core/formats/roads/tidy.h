#pragma once

#include "core/formats/omissions.h"
#include "core/map/authored_map.h"

namespace backlot::roads {

/// Joins the roads of an imported map that only go on. If the map has no heights, it also lifts roads over
/// those that they cross, and moves apart those that overlap.
void tidyRoads(AuthoredMap& map, Omissions& omissions);

/// Nodes that are too close for a car to wait between them act as one junction. Their signal programs were
/// not made for that, so they go, unless one of them has a green for every road.
void dropPartialPrograms(AuthoredMap& map, Omissions& omissions);

}  // namespace backlot::roads
