#pragma once

#include "navmesh/geometry.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <limits>
#include <span>

// Geometry in plan, for the navmesh's own use.

namespace backlot::nav {

inline constexpr double kNever = std::numeric_limits<double>::infinity();

/// Positive when `point` lies to the left of the line from `a` to `b`; twice the area of the three.
inline double side(Vec2 a, Vec2 b, Vec2 point) {
    return (b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x);
}

/// Where a segment comes nearest to `point`: 0 at `a`, 1 at `b`.
inline double shareNearest(Vec2 a, Vec2 b, Vec2 point) {
    const double squared = glm::dot(b - a, b - a);
    return squared > 0 ? std::clamp(glm::dot(point - a, b - a) / squared, 0.0, 1.0) : 0.0;
}

inline double gapToSegment(Vec2 a, Vec2 b, Vec2 point) {
    return glm::distance(point, a + (b - a) * shareNearest(a, b, point));
}

/// Whether two segments cross, or come within `tolerance` of each other.
bool segmentsTouch(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double tolerance);

/// The point of a triangle that is nearest in plan, with its height.
Vec3 nearestInPlan(const Triangle& triangle, Vec2 point);

/// A box that any point widens.
inline constexpr Box kNoBox{Vec2(kNever), Vec2(-kNever)};

template <class Points>
Box boxAround(const Points& points) {
    Box box = kNoBox;
    for (const auto& point : points) {
        box = {glm::min(box.min, Vec2(point)), glm::max(box.max, Vec2(point))};
    }
    return box;
}

inline Box grown(const Box& box, double margin) {
    return {box.min - margin, box.max + margin};
}

inline bool touch(const Box& a, const Box& b) {
    return a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y;
}

inline double gapToBox(const Box& box, Vec2 point) {
    return glm::distance(point, glm::clamp(point, box.min, box.max));
}

/// Anticlockwise.
inline std::array<Vec2, 4> cornersOf(const Box& box) {
    return {box.min, Vec2(box.max.x, box.min.y), box.max, Vec2(box.min.x, box.max.y)};
}

}  // namespace backlot::nav
