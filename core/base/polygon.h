#pragma once

#include "core/base/maths.h"

#include <span>
#include <vector>

namespace backlot {

/// The corners of a polygon in either order; the last joins the first.
using Outline = std::vector<Vec2>;

/// Positive if the corners run anticlockwise.
double signedArea(std::span<const Vec2> outline);
bool contains(std::span<const Vec2> outline, Vec2 point);
Bounds boundsOf(std::span<const Vec2> points);

/// Where the segment comes nearest to `point`: 0 at `a`, 1 at `b`.
inline double nearestShare(Vec2 a, Vec2 b, Vec2 point) {
    const double lengthSquared = glm::dot(b - a, b - a);
    return lengthSquared > 0 ? std::clamp(glm::dot(point - a, b - a) / lengthSquared, 0.0, 1.0) : 0.0;
}

inline double distanceToSegment(Vec2 a, Vec2 b, Vec2 point) {
    return glm::distance(point, a + (b - a) * nearestShare(a, b, point));
}

/// Distance to the outline's edge, negative inside it.
double distanceOutside(std::span<const Vec2> outline, Vec2 point);

}  // namespace backlot
