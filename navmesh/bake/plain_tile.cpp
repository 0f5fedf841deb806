#include "navmesh/bake/bake.h"
#include "navmesh/plane.h"

namespace backlot::nav {
namespace {

constexpr std::size_t kMostTriangles = 8;  // Four squares of ground meet in a tile.
constexpr double kSliver = 1e-6;           // m²

using Convex = std::vector<Vec2>;

Convex partLeftOf(const Convex& shape, Vec2 from, Vec2 to) {
    Convex part;
    for (std::size_t i = 0; i < shape.size(); ++i) {
        const Vec2 a = shape[i];
        const Vec2 b = shape[(i + 1) % shape.size()];
        const double sideA = side(from, to, a);
        const double sideB = side(from, to, b);
        if (sideA > 0) {
            part.push_back(a);
        }
        if ((sideA > 0) != (sideB > 0)) {
            part.push_back(glm::mix(a, b, sideA / (sideA - sideB)));
        }
    }
    return part;
}

bool isCovered(Convex shape, std::span<const Triangle> triangles) {
    double area = 0;
    for (std::size_t i = 2; i < shape.size(); ++i) {
        area += side(shape[0], shape[i - 1], shape[i]) / 2;
    }
    if (area < kSliver || triangles.empty()) {
        return area < kSliver;
    }
    const auto& corners = triangles.front().corners;
    for (std::size_t i = 0; i < 3; ++i) {
        if (!isCovered(partLeftOf(shape, corners[(i + 1) % 3], corners[i]), triangles.subspan(1))) {
            return false;
        }
        shape = partLeftOf(shape, corners[i], corners[(i + 1) % 3]);
    }
    return true;
}

}  // namespace

std::optional<Tile> plainTile(const TileInput& input) {
    const auto walkable = [&](const Triangle& triangle) { return isWalkable(triangle, input.settings); };
    if (std::ranges::none_of(input.triangles, walkable)) {
        return Tile{input.key};
    }
    const Area area = input.triangles.front().area;
    const double z = input.triangles.front().corners[0].z;
    const auto alike = [&](const Triangle& triangle) {
        return walkable(triangle) && triangle.area == area &&
               std::ranges::all_of(triangle.corners, [&](Vec3 corner) { return corner.z == z; });
    };
    const std::array<Vec2, 4> withBorder = cornersOf(input.box);
    if (!input.volumes.empty() || input.triangles.size() > kMostTriangles ||
        input.settings.polygonCorners < 4 || !std::ranges::all_of(input.triangles, alike) ||
        !isCovered({withBorder.begin(), withBorder.end()}, input.triangles)) {
        return std::nullopt;
    }
    Polygon square{.cornerCount = 4, .triangleCount = 2, .area = area};
    const std::array<Vec2, 4> corners = cornersOf({input.origin, input.origin + input.settings.tileSize});
    for (std::size_t i = 0; i < 4; ++i) {
        square.corners[i] = {corners[i], z};
        square.neighbours[i] = kTileBorder;
    }
    const auto& at = square.corners;
    return Tile{input.key, 0, {square}, {{{at[0], at[1], at[2]}, area}, {{at[0], at[2], at[3]}, area}}};
}

}  // namespace backlot::nav
