#pragma once

#include "core/base/maths.h"

#include <span>
#include <vector>

namespace backlot {

struct Disc {
    Vec3 centre;
    double radius;
};

/// Shares of a diameter.
struct Overlaps {
    double percentile99 = 0;
    double worst = 0;
};

/// Of each disc's deepest overlap with another on its floor. It shares no code with the crowd, so that it can
/// judge it.
inline Overlaps overlapsOf(std::vector<Disc> discs) {
    if (discs.empty()) {
        return {};
    }
    std::ranges::sort(discs, {}, [](const Disc& disc) { return disc.centre.x; });
    const double reach = 2 * std::ranges::max(discs, {}, &Disc::radius).radius;
    std::vector<double> deepest(discs.size(), 0);
    for (std::size_t a = 0; a < discs.size(); ++a) {
        for (std::size_t b = a + 1; b < discs.size() && discs[b].centre.x - discs[a].centre.x < reach; ++b) {
            const Vec3 between = discs[b].centre - discs[a].centre;
            if (std::abs(between.y) < reach && std::abs(between.z) < kOtherFloor) {
                const double depth = discs[a].radius + discs[b].radius - glm::length(Vec2(between));
                deepest[a] = std::max(deepest[a], depth / (2 * discs[a].radius));
                deepest[b] = std::max(deepest[b], depth / (2 * discs[b].radius));
            }
        }
    }
    std::ranges::sort(deepest, std::greater());
    return {deepest[deepest.size() / 100], deepest.front()};
}

}  // namespace backlot
