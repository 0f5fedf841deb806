#pragma once

#include "core/map/level/level.h"
#include "widgets/geometry/mesh.h"

namespace backlot::ui {

/// Adds the paint on the roads: centre, lane and edge lines, stop and give-way lines, arrows, crossings.
void addMarkings(Mesh& mesh, const Map& map, const Level& level);

}  // namespace backlot::ui
