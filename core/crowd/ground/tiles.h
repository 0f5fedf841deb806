#pragma once

#include "core/crowd/ticks.h"
#include "navmesh/tile.h"

#include <utility>

// The grid of navmesh tiles, and of the cells into which the crowd cuts them.

namespace backlot::crowd {

using nav::TileKey;

inline constexpr int kCellBits = kTickBits - 1;
inline constexpr int kTileBits = kTickBits + 5;
inline constexpr double kCellSize = toMetres(1 << kCellBits);
inline constexpr double kTileSize = toMetres(1 << kTileBits);
inline constexpr int kTileSide = 1 << (kTileBits - kCellBits);  // cells
inline constexpr int kTileCells = kTileSide * kTileSide;

// A patch is a square of cells, which is taken as one where it lies in the open.
inline constexpr int kPatchBits = kCellBits + 2;
inline constexpr double kPatchSize = toMetres(1 << kPatchBits);
inline constexpr int kPatchSide = 1 << (kPatchBits - kCellBits);  // cells
inline constexpr int kPatchCells = kPatchSide * kPatchSide;
inline constexpr int kTilePatches = kTileCells / kPatchCells;

/// Within its tile, row by row.
inline unsigned patchOf(unsigned cell) {
    return cell / (kTileSide * kPatchSide) * (kTileSide / kPatchSide) + cell % kTileSide / kPatchSide;
}

/// Within its patch, row by row.
inline unsigned cellInPatch(unsigned cell) {
    return cell / kTileSide % kPatchSide * kPatchSide + cell % kPatchSide;
}

inline int firstCellOf(int patch) {
    constexpr int kAcross = kTileSide / kPatchSide;
    return (patch / kAcross * kTileSide + patch % kAcross) * kPatchSide;
}

inline TileKey tileAt(Ticks x, Ticks y) {
    return {x >> kTileBits, y >> kTileBits};
}

inline TileKey tileAt(Vec2 point) {
    return tileAt(toTicks(point.x), toTicks(point.y));
}

/// Within its tile, row by row.
inline int cellAt(Ticks x, Ticks y) {
    return ((y >> kCellBits) & (kTileSide - 1)) * kTileSide + ((x >> kCellBits) & (kTileSide - 1));
}

inline Vec2 cornerOf(TileKey tile) {
    return Vec2(tile.x, tile.y) * kTileSize;
}

inline Vec2 centreOf(TileKey tile) {
    return cornerOf(tile) + kTileSize / 2;
}

inline Vec2 centreOf(TileKey tile, int cell) {
    const int row = cell / kTileSide;
    return cornerOf(tile) + (Vec2(cell % kTileSide, row) + 0.5) * kCellSize;
}

/// In metres, from the centre of the cell that holds a coordinate.
inline float offsetInCell(Ticks coordinate) {
    return static_cast<float>((coordinate & ((1 << kCellBits) - 1)) - (1 << (kCellBits - 1))) *
           kMetresPerTick;
}

/// The whole of the tiles that a box touches.
inline TickBox tilesAround(const TickBox& box) {
    constexpr Ticks kWithinTile = (1 << kTileBits) - 1;
    return {box.minX & ~kWithinTile, box.minY & ~kWithinTile, box.maxX | kWithinTile, box.maxY | kWithinTile};
}

template <class Visit>
void forEachTileIn(const TickBox& box, const Visit& visit) {
    for (std::int32_t x = box.minX >> kTileBits; x <= box.maxX >> kTileBits; ++x) {
        for (std::int32_t y = box.minY >> kTileBits; y <= box.maxY >> kTileBits; ++y) {
            visit(TileKey{x, y});
        }
    }
}

template <class T>
void sortAndDropRepeats(std::vector<T>& items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// A slot among `Side` × `Side` that differs for tiles close to each other.
template <std::int32_t Side>
std::size_t slotOf(TileKey tile) {
    return (tile.y & (Side - 1)) * Side + (tile.x & (Side - 1));
}

/// Collects the tiles that boxes touch. It is quick where many boxes touch the same ones.
class TileList {
public:
    void add(const TickBox& box) {
        if (last_.contains(box)) {
            return;
        }
        last_ = tilesAround(box);
        forEachTileIn(box, [&](TileKey tile) {
            if (std::optional<TileKey>& recent = recent_[slotOf<kRecentSide>(tile)]; recent != tile) {
                recent = tile;
                tiles_.push_back(tile);
            }
        });
    }

    std::vector<TileKey> sorted() && {
        sortAndDropRepeats(tiles_);
        return std::move(tiles_);
    }

private:
    static constexpr std::int32_t kRecentSide = 16;

    std::array<std::optional<TileKey>, kRecentSide * kRecentSide> recent_;
    TickBox last_;  ///< The tiles of a recent box.
    std::vector<TileKey> tiles_;
};

}  // namespace backlot::crowd
