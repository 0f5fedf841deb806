#pragma once

#include "core/base/polygon.h"
#include "core/crowd/ground/raster.h"

namespace backlot::crowd {

/// A wall or a ledge, in world coordinates.
struct Barrier {
    Vec2 from;
    Vec2 to;
    float lowest;
    float highest;
    bool ledge;

    bool stops(const RasterCell& cell) const {
        return cell.present && cell.height > lowest && cell.height < highest;
    }
    Bounds bounds() const { return boundsOf(std::array{from, to}); }
};

/// Calls `visit(cell)` for each cell of the tile whose centre lies in the bounds.
template <class Visit>
void forEachCellIn(TileKey tile, const Bounds& bounds, const Visit& visit) {
    const Vec2 low = glm::ceil((bounds.min - cornerOf(tile)) / kCellSize - 0.5);
    const Vec2 high = glm::floor((bounds.max - cornerOf(tile)) / kCellSize - 0.5);
    const int lastX = static_cast<int>(std::clamp<double>(high.x, -1, kTileSide - 1));
    const int lastY = static_cast<int>(std::clamp<double>(high.y, -1, kTileSide - 1));
    for (int y = static_cast<int>(std::clamp<double>(low.y, 0, kTileSide)); y <= lastY; ++y) {
        for (int x = static_cast<int>(std::clamp<double>(low.x, 0, kTileSide)); x <= lastX; ++x) {
            visit(y * kTileSide + x);
        }
    }
}

/// Sets how far each floor of a raster is from the barriers that are no ledges, up to `sight` metres.
void measureClearance(Raster& raster, std::span<const Barrier> barriers, double sight);

}  // namespace backlot::crowd
