#include "navmesh/plane.h"

namespace backlot::nav {

bool segmentsTouch(Vec2 a, Vec2 b, Vec2 c, Vec2 d, double tolerance) {
    if (std::min({gapToSegment(a, b, c), gapToSegment(a, b, d), gapToSegment(c, d, a),
                  gapToSegment(c, d, b)}) <= tolerance) {
        return true;
    }
    // Segments on one line give signs that are only rounding, so the boxes have a say too.
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0 &&
           touch(grown(boxAround(std::array{a, b}), tolerance), boxAround(std::array{c, d}));
}

Vec3 nearestInPlan(const Triangle& triangle, Vec2 point) {
    const auto& [a, b, c] = triangle.corners;
    const double winding = side(a, b, c) < 0 ? -1 : 1;
    const Vec3 weights = winding * Vec3(side(b, c, point), side(c, a, point), side(a, b, point));
    const double total = weights.x + weights.y + weights.z;
    if (weights.x >= 0 && weights.y >= 0 && weights.z >= 0 && total > 1e-9) {
        return {point, a.z + ((b.z - a.z) * weights.y + (c.z - a.z) * weights.z) / total};
    }
    Vec3 best = a;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 from = triangle.corners[i];
        const Vec3 to = triangle.corners[(i + 1) % 3];
        const Vec3 candidate = from + (to - from) * shareNearest(from, to, point);
        if (glm::distance(Vec2(candidate), point) < glm::distance(Vec2(best), point)) {
            best = candidate;
        }
    }
    return best;
}

}  // namespace backlot::nav
