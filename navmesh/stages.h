#pragma once

#include "navmesh/tile.h"

// What Recast made of a tile on the way to its polygons, for people to look at.

namespace backlot::nav {

/// The first stage that dropped a voxel, in the order in which they run.
enum class Fate : std::uint8_t { Steep, Ledge, LowCeiling, Blocked, Eroded, SmallRegion, Kept };

/// The top of one solid run of a column.
struct Voxel {
    Vec3 at{0};  ///< The middle of its upper face.
    Fate fate = Fate::Steep;
    std::uint16_t region = 0;  ///< Of one that is kept; unique within its tile.
    float headroom = 0;        ///< m; infinite under the open sky
};

struct Contour {
    std::uint16_t region = 0;
    std::vector<Vec3> corners;
};

struct Stages {
    double cellSize = 0;        ///< m
    std::vector<Voxel> voxels;  ///< Row by row, and from the lowest up in each column.
    std::vector<Contour> contours;
};

}  // namespace backlot::nav
