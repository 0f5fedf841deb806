#pragma once

#include "navmesh/box_grid.h"

namespace backlot::nav {

/// Geometry, with a grid over each of its lists.
class GeometryIndex {
public:
    explicit GeometryIndex(Geometry source);

    /// Whether a straight walk starts in a solid volume or passes through one.
    bool solidOnWay(Vec3 from, Vec2 to) const;

    Geometry geometry;
    BoxGrid triangles;
    BoxGrid volumes;
    BoxGrid linkEnds;  ///< Link i has the ends 2i and 2i + 1, each as wide as its reach.
};

}  // namespace backlot::nav
