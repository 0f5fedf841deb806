#pragma once

#include "core/base/error.h"
#include "core/map/scenery.h"

namespace backlot {

/// Refuses a mesh that is too large or too far off, as one is when its unit has been mistaken.
Result<> checkPlacing(const PlacedMesh& mesh);

}  // namespace backlot
