#pragma once

#include "navmesh/geometry.h"

#include <compare>

namespace backlot::nav {

/// Tile (x, y) covers [x, x + 1) × [y, y + 1) times Settings::tileSize.
struct TileKey {
    std::int32_t x = 0;
    std::int32_t y = 0;

    auto operator<=>(const TileKey&) const = default;
};

inline constexpr std::size_t kMostCorners = 6;

/// What lies across an edge of a polygon, where it is not another polygon of the same tile.
inline constexpr std::int32_t kWall = -1;
inline constexpr std::int32_t kTileBorder = -2;

/// Convex and anticlockwise. Edge i runs from corner i to the next.
struct Polygon {
    std::array<Vec3, kMostCorners> corners{};
    std::array<std::int32_t, kMostCorners> neighbours{};  ///< Indices in the tile, kWall or kTileBorder.
    std::uint32_t cornerCount = 0;
    std::uint32_t firstTriangle = 0;  ///< Its part of Tile::triangles.
    std::uint32_t triangleCount = 0;
    Area area = Area::Grass;

    bool operator==(const Polygon&) const = default;
};

/// Where the centre of an agent may be: it ends at least about one radius short of each wall.
struct Tile {
    TileKey key;
    std::uint64_t hash = 0;  ///< Of all that it was baked from.
    std::vector<Polygon> polygons;
    /// The polygons again, anticlockwise, with corners at the heights of the true surface.
    std::vector<Triangle> triangles;
};

}  // namespace backlot::nav
