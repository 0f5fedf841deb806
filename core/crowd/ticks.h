#pragma once

#include "core/base/maths.h"

#include <cstdint>

// Units stand on a grid of ticks, so that a step is as exact 100 km from the origin as at it, and the
// difference of two positions needs no local origin.

namespace backlot {

using Ticks = std::int32_t;

inline constexpr int kTickBits = 12;
inline constexpr float kTicksPerMetre = 1 << kTickBits;
inline constexpr float kMetresPerTick = 1 / kTicksPerMetre;

/// m from the origin within which units can stand. Differences of ticks then never overflow.
inline constexpr double kCrowdExtent = 250'000;

/// What lies beyond kCrowdExtent is moved to its edge.
inline Ticks toTicks(double metres) {
    return static_cast<Ticks>(std::lround(std::clamp(metres, -kCrowdExtent, kCrowdExtent) * kTicksPerMetre));
}

constexpr double toMetres(Ticks ticks) {
    return ticks * double{kMetresPerTick};
}

/// An axis-aligned rectangle that includes its edges; empty until something is added.
struct TickBox {
    Ticks minX = std::numeric_limits<Ticks>::max();
    Ticks minY = std::numeric_limits<Ticks>::max();
    Ticks maxX = std::numeric_limits<Ticks>::min();
    Ticks maxY = std::numeric_limits<Ticks>::min();

    static TickBox around(Ticks x, Ticks y, Ticks reach) {
        return {x - reach, y - reach, x + reach, y + reach};
    }
    static TickBox of(const Bounds& b) {
        return {toTicks(b.min.x) - 1, toTicks(b.min.y) - 1, toTicks(b.max.x) + 1, toTicks(b.max.y) + 1};
    }

    TickBox grown(Ticks margin) const { return {minX - margin, minY - margin, maxX + margin, maxY + margin}; }
    void add(const TickBox& b) {
        *this = {std::min(minX, b.minX), std::min(minY, b.minY), std::max(maxX, b.maxX),
                 std::max(maxY, b.maxY)};
    }
    bool contains(const TickBox& b) const {
        return minX <= b.minX && b.maxX <= maxX && minY <= b.minY && b.maxY <= maxY;
    }
    bool overlaps(const TickBox& b) const {
        return minX <= b.maxX && b.minX <= maxX && minY <= b.maxY && b.minY <= maxY;
    }
};

}  // namespace backlot
