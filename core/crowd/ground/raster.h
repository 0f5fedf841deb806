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

    bool isOpen(int side) const { return (links >> side & 1U) != 0; }

    float heightAt(Ticks x, Ticks y) const {
        return height + (offsetInCell(x) * slopeX + offsetInCell(y) * slopeY) * (1 / kSlopeSteps);
    }

    bool operator==(const RasterCell&) const = default;
};

/// One layer of one patch.
struct RasterPatch {
    float mostClearance = -1;  ///< m; negative if it has no floor
    float openClearance = 0;   ///< m; the least if it is all one floor that nothing crosses, and else 0
};

/// What the crowd knows of one navmesh tile. It serves units of every size.
struct Raster {
    TileKey key;
    int layers = 0;
    std::optional<float> level;  ///< Its height if it is all one flat floor, so that no cell need be read.
    /// Layer by layer. The floors of each cell rise from layer 0. If all are alike, there is only one.
    std::vector<RasterCell> cells;
    std::vector<RasterPatch> patches;  ///< Layer by layer.
    std::vector<Wall> walls;           ///< The true walls that touch the tile, and the edges of its navmesh.
    BoxTree wallBoxes;
    std::vector<std::int32_t> absent;  ///< The buildings in its sight that it leaves out.

    const RasterCell& at(int layer, int cell) const {
        return cells[cells.size() > 1 ? layer * kTileCells + cell : 0];
    }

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

/// What stands on or near a tile, and is no part of its navmesh.
struct Surroundings {
    double sight = 0;                        ///< m; clearances go no higher
    std::vector<WallSegment> walls;          ///< All true walls within sight.
    std::vector<const Building*> buildings;  ///< Those whose plots may touch the tile.
    /// Tiles whose edges stand for true walls where there is none, as in a mesh. The tile's own is one.
    std::vector<const nav::Tile*> walledTiles;
    const MeshSurfaces* meshes = nullptr;  ///< Null if none is near.
};

Raster makeRaster(const nav::Tile& tile, const Surroundings& around);

}  // namespace backlot::crowd
