#pragma once

#include "core/base/error.h"
#include "core/map/authored_map.h"

namespace backlot {

struct GridOptions {
    int size = 5;          ///< Junctions along each side.
    double spacing = 200;  ///< m between them
    int lanes = 1;         ///< Each way.
};

/// A square of signalled junctions, centred on the origin. Errors name the option, as in "--size".
Result<AuthoredMap> generateGrid(const GridOptions& options);

}  // namespace backlot
