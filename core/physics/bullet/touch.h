#pragma once

#include "core/physics/bullet/level_tiles.h"

// Where shapes meet. Nothing here remembers an earlier answer.

namespace backlot {

/// Where a box meets one other thing.
struct Touch {
    btVector3 normal{0, 0, 1};  ///< The way that the box is pushed.
    std::vector<btVector3> points;
    float depth = 0;  ///< m of overlap; a gap is negative.
    float friction = 0;
    /// It pushes each hull at the height of its centre. Boxes do not crumple, so otherwise a bus would vault
    /// over a car or a parapet.
    bool atCentreHeight = false;
};

struct FloorHit {
    float fraction = 0;  ///< Of the way along the ray.
    btVector3 normal;
};

/// The first floor that a ray meets from above.
std::optional<FloorHit> castAtFloors(std::span<const Facet> facets, const btVector3& from,
                                     const btVector3& to);

/// A hull that rides on its wheels passes through floors, so that no overhang catches on a ramp.
std::vector<Touch> touchLevel(const OrientedBox& hull, std::span<const Facet> facets, bool riding);

/// Two hulls that both ride on their wheels are parted sideways, however deep they overlap.
std::optional<Touch> touchHulls(const OrientedBox& hull, const OrientedBox& other, bool bothRiding);

}  // namespace backlot
