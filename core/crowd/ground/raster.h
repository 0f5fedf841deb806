#pragma once

#include "core/crowd/ground/tiles.h"
#include "core/crowd/kernels/batches.h"
#include "core/map/level/level.h"

namespace backlot::crowd {

/// m by which the floors of adjacent cells may differ, and still be one floor.
inline constexpr float kSameFloor = 0.9F;

/// East, north, west and south. A side's opposite is two further on.
inline constexpr int kSides = 4;
inline constexpr std::array<int, kSides> kSideX{1, 0, -1, 0};
inline constexpr std::array<int, kSides> kSideY{0, 1, 0, -1};

/// One floor at the centre of one cell.
struct RasterCell {
    static constexpr float kSlopeSteps = 120;
    static constexpr float kClearanceSteps = 64;  // in a metre

    float height = 0;  ///< m
    std::int8_t slopeX = 0;
    std::int8_t slopeY = 0;
    std::uint16_t clearanceSteps : 11 = 0;
    std::uint16_t links : kSides = 0;  ///< A bit for each side that no wall or ledge closes.
    std::uint16_t present : 1 = 0;

    /// m to the nearest true wall, up to the raster's sight.
    float clearance() const { return static_cast<float>(clearanceSteps) / kClearanceSteps; }

    float heightAt(Ticks x, Ticks y) const {
        return height + (offsetInCell(x) * slopeX + offsetInCell(y) * slopeY) * (1 / kSlopeSteps);
    }
};

/// What the crowd knows of one navmesh tile. It serves units of every size.
struct Raster {
    TileKey key;
    int layers = 0;
    std::optional<float> level;     ///< Its height if it is all one flat floor, so that no cell need be read.
    std::vector<RasterCell> cells;  ///< Layer by layer. The floors of each cell rise from layer 0.
    std::vector<Wall> walls;        ///< The true walls that touch the tile, and the edges of its navmesh.
    BoxTree wallBoxes;

    const RasterCell& at(int layer, int cell) const { return cells[layer * kTileCells + cell]; }

    /// The layer of a cell that is on the floor at this height, or -1.
    int layerAt(int cell, float height) const {
        for (int layer = 0; layer < layers; ++layer) {
            if (at(layer, cell).present && std::abs(at(layer, cell).height - height) < kSameFloor) {
                return layer;
            }
        }
        return -1;
    }
};

/// `walls` must hold all true walls within `sight` metres of the tile; clearances go no higher than that.
Raster makeRaster(const nav::Tile& tile, std::span<const WallSegment> walls, double sight);

}  // namespace backlot::crowd
