#include "navmesh/bake/tile_input.h"

#include "navmesh/plane.h"

#include <xxhash.h>

#include <numbers>

namespace backlot::nav {
namespace {

/// Raise this when the same input bakes differently, so that cached tiles are not mistaken for new ones.
constexpr double kBakeVersion = 1;

/// False if an edge of the triangle has the whole box outside it.
bool reaches(const Triangle& triangle, const Box& box) {
    const auto& corners = triangle.corners;
    const double facing = side(corners[0], corners[1], corners[2]);
    for (std::size_t i = 0; i < 3; ++i) {
        if (std::ranges::all_of(cornersOf(box), [&](Vec2 corner) {
                return side(corners[i], corners[(i + 1) % 3], corner) * facing < 0;
            })) {
            return false;
        }
    }
    return true;
}

}  // namespace

TileGrid::TileGrid(const Settings& settings)
    : cells(static_cast<int>(std::lround(settings.tileSize / settings.cellSize))),
      cellSize(settings.tileSize / cells),
      radius(static_cast<int>(std::ceil(settings.agentRadius / cellSize - 1e-6))), border(radius + 3) {}

std::uint64_t TileInput::hash() const {
    std::vector<double> words{kBakeVersion, origin.x, origin.y, static_cast<double>(triangles.size())};
    for (const Setting& setting : settingTable()) {
        words.push_back(settings.*setting.value);
    }
    for (const Triangle& triangle : triangles) {
        words.push_back(static_cast<double>(triangle.area));
        for (const Vec3 corner : triangle.corners) {
            words.insert(words.end(), {corner.x, corner.y, corner.z});
        }
    }
    for (const Volume& volume : volumes) {
        words.insert(words.end(), {static_cast<double>(volume.area), volume.bottom, volume.top,
                                   static_cast<double>(volume.outline.size())});
        for (const Vec2 corner : volume.outline) {
            words.insert(words.end(), {corner.x, corner.y});
        }
    }
    return XXH3_64bits(words.data(), words.size() * sizeof(double));
}

TileInput gatherInput(const GeometryIndex& index, const Settings& settings, TileKey key) {
    const TileGrid grid(settings);
    TileInput input{key, Vec2(key.x, key.y) * settings.tileSize, settings,
                    grown({Vec2(0), Vec2(settings.tileSize)}, grid.border * grid.cellSize)};
    const Box inWorld{input.box.min + input.origin, input.box.max + input.origin};
    for (const std::uint32_t i : index.triangles.touching(inWorld)) {
        Triangle triangle = index.geometry.triangles[i];
        for (Vec3& corner : triangle.corners) {
            corner -= Vec3(input.origin, 0);
        }
        if (reaches(triangle, input.box)) {
            input.triangles.push_back(triangle);
        }
    }
    for (const std::uint32_t i : index.volumes.touching(inWorld)) {
        for (Vec2& corner : input.volumes.emplace_back(index.geometry.volumes[i]).outline) {
            corner -= input.origin;
        }
    }
    return input;
}

bool isWalkable(const Triangle& triangle, const Settings& settings) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 normal = glm::cross(b - a, c - a);
    return triangle.area != Area::Blocked && normal.z > 0 &&
           normal.z >= glm::length(normal) * std::cos(settings.agentSlope * std::numbers::pi / 180);
}

}  // namespace backlot::nav
