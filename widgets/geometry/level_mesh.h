#pragma once

#include "core/map/level/level.h"
#include "widgets/geometry/camera.h"
#include "widgets/geometry/mesh.h"

namespace backlot::ui {

/// The level in its colours, with the roads' markings.
Mesh meshOf(const Map& map, const Level& level);

/// Metres between the lines of the grid.
double gridSpacing(const Camera& camera);
/// The lines of the grid as far as the camera sees.
Mesh gridFor(const Camera& camera);

}  // namespace backlot::ui
