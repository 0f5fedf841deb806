#pragma once

#include "core/base/maths.h"

namespace backlot {

/// The rectangle that a vehicle covers, on the surface at `centre.z`.
struct Footprint {
    Vec3 centre{0};
    Vec2 forward{1, 0};
    double halfLength = 0;
    double halfWidth = 0;

    /// Half of the footprint's extent along a unit vector.
    double reachAlong(Vec2 axis) const {
        return std::abs(glm::dot(forward, axis)) * halfLength + std::abs(cross(forward, axis)) * halfWidth;
    }

    /// From metres ahead of its centre and to the left, and back.
    Vec2 toWorld(Vec2 local) const { return Vec2(centre) + forward * local.x + leftOf(forward) * local.y; }
    Vec2 toLocal(Vec2 point) const {
        return {glm::dot(forward, point - Vec2(centre)), cross(forward, point - Vec2(centre))};
    }

    /// From its edge to a point; negative inside.
    double distanceTo(Vec2 point) const {
        const Vec2 local = toLocal(point);
        const Vec2 beyond{std::abs(local.x) - halfLength, std::abs(local.y) - halfWidth};
        return glm::length(Vec2(std::max(beyond.x, 0.0), std::max(beyond.y, 0.0))) +
               std::min(std::max(beyond.x, beyond.y), 0.0);
    }

    Bounds bounds() const {
        const Vec2 reach{reachAlong({1, 0}), reachAlong({0, 1})};
        return {Vec2(centre) - reach, Vec2(centre) + reach};
    }
};

/// Metres by which two footprints overlap in plan; negative if they are apart.
inline double overlapDepth(const Footprint& a, const Footprint& b) {
    const Vec2 between = Vec2(b.centre) - Vec2(a.centre);
    const auto depthAlong = [&](Vec2 axis) {
        return a.reachAlong(axis) + b.reachAlong(axis) - std::abs(glm::dot(between, axis));
    };
    return std::min({depthAlong(a.forward), depthAlong(leftOf(a.forward)), depthAlong(b.forward),
                     depthAlong(leftOf(b.forward))});
}

/// Whether two footprints on one floor overlap.
inline bool overlap(const Footprint& a, const Footprint& b) {
    const Vec2 between = Vec2(b.centre) - Vec2(a.centre);
    const auto apartAlong = [&](Vec2 axis) {
        return std::abs(glm::dot(between, axis)) >= a.reachAlong(axis) + b.reachAlong(axis);
    };
    return std::abs(a.centre.z - b.centre.z) < kOtherFloor && !apartAlong(leftOf(a.forward)) &&
           !apartAlong(a.forward) && !apartAlong(leftOf(b.forward)) && !apartAlong(b.forward);
}

}  // namespace backlot
