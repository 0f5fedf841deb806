#include "core/base/random.h"
#include "tests/navmesh/shapes.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <gtest/gtest.h>

#include <map>

namespace backlot::nav::test {
namespace {

/// The tiles of a level navmesh in one stock Detour navmesh, whose (x, y, z) is our (x, z, y).
class StockDetour {
public:
    StockDetour(const NavMesh& source, const Box& box) {
        const auto size = static_cast<float>(source.settings().tileSize);
        const dtNavMeshParams layout{{0, 0, 0}, size, size, 256, 4096};
        mesh_.init(&layout);
        for (const TileKey key : source.tilesIn(box)) {
            add(source.tile(key), source.boxOf(key), source.settings().cellSize);
        }
        query_.init(&mesh_, 65535);
    }

    /// None if the path is not complete.
    std::optional<double> lengthBetween(Vec2 from, Vec2 to) const {
        constexpr int kMost = 1024;
        const dtQueryFilter filter;
        const glm::vec3 reach(0.1, 1, 0.1);
        const std::array<glm::vec3, 2> ends{glm::vec3(from.x, 0, from.y), glm::vec3(to.x, 0, to.y)};
        std::array<dtPolyRef, 2> refs{};
        for (std::size_t i = 0; i < 2; ++i) {
            query_.findNearestPoly(&ends[i].x, &reach.x, &filter, &refs[i], nullptr);
        }
        std::array<dtPolyRef, kMost> corridor{};
        int count = 0;
        query_.findPath(refs[0], refs[1], &ends[0].x, &ends[1].x, &filter, corridor.data(), &count, kMost);
        if (count == 0 || corridor[count - 1] != refs[1]) {
            return std::nullopt;
        }
        std::array<glm::vec3, kMost> line{};
        query_.findStraightPath(&ends[0].x, &ends[1].x, corridor.data(), count, &line[0].x, nullptr, nullptr,
                                &count, kMost);
        double length = 0;
        for (int i = 1; i < count; ++i) {
            length += glm::distance(line[i - 1], line[i]);
        }
        return length;
    }

private:
    static unsigned short codeOf(std::int32_t neighbour, Vec2 along) {
        if (neighbour != kTileBorder) {
            return static_cast<unsigned short>(neighbour);
        }
        // Sides count from the west through the north.
        return 0x8000 | (along.x == 0 ? (along.y < 0 ? 0 : 2) : (along.x < 0 ? 1 : 3));
    }

    void add(const Tile& tile, const Box& box, double cell) {
        std::vector<unsigned short> corners;
        std::vector<unsigned short> polygons;
        for (const Polygon& polygon : tile.polygons) {
            std::array<unsigned short, 2 * kMostCorners> row{};
            row.fill(0xFFFF);
            for (std::uint32_t i = 0, count = polygon.cornerCount; i < count; ++i) {
                const std::uint32_t edge = (2 * count - 2 - i) % count;
                const Vec2 corner = polygon.corners[count - 1 - i];
                const glm::vec<2, unsigned short> cells((corner - box.min) / cell + 0.5);
                row[i] = corners.size() / 3;
                corners.insert(corners.end(), {cells.x, 0, cells.y});
                row[kMostCorners + i] =
                    codeOf(polygon.neighbours[edge], corner - Vec2(polygon.corners[edge]));
            }
            polygons.insert(polygons.end(), row.begin(), row.end());
        }
        const std::vector<unsigned short> flags(tile.polygons.size(), 1);
        const std::vector<unsigned char> areas(tile.polygons.size(), 0);
        const glm::vec2 min(box.min);
        const glm::vec2 max(box.max);
        dtNavMeshCreateParams params{.verts = corners.data(),
                                     .vertCount = static_cast<int>(corners.size() / 3),
                                     .polys = polygons.data(),
                                     .polyFlags = flags.data(),
                                     .polyAreas = areas.data(),
                                     .polyCount = static_cast<int>(flags.size()),
                                     .nvp = kMostCorners,
                                     .tileX = tile.key.x,
                                     .tileY = tile.key.y,
                                     .bmin = {min.x, 0, min.y},
                                     .bmax = {max.x, 1, max.y},
                                     .walkableClimb = 1,
                                     .cs = static_cast<float>(cell),
                                     .ch = 1};
        unsigned char* data = nullptr;
        int size = 0;
        if (dtCreateNavMeshData(&params, &data, &size)) {
            mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr);
        }
    }

    dtNavMesh mesh_;
    dtNavMeshQuery query_;
};

TEST(StockDetour, AgreesOnWhatCanBeReachedAndFindsNothingMuchShorter) {
    Random random(4, {}, 0, "fences");
    const auto anywhere = [&] { return Vec2{random.between(-90, 90), random.between(-90, 90)}; };
    Geometry geometry = field(95);
    for (int i = 0; i < 70; ++i) {
        const Vec2 corner = anywhere();
        addBlock(geometry, {corner, corner + (i % 2 == 0 ? Vec2(35, 1) : Vec2(1, 35))});
    }
    const NavMesh mesh = meshOf(geometry);
    const StockDetour detour(mesh, {Vec2(-95), Vec2(95)});
    std::map<PathStatus, int> outcomes;
    for (int trip = 0; trip < 150; ++trip) {
        const Vec2 from = mesh.nearest({anywhere()}, 10).value();
        const Vec2 to = mesh.nearest({anywhere()}, 10).value();
        const Path path = mesh.path({from}, {to});
        const std::optional<double> theirs = detour.lengthBetween(from, to);
        ++outcomes[path.status];
        EXPECT_EQ(path.status, theirs ? PathStatus::Complete : PathStatus::Partial) << trip;
        EXPECT_LT(path.length, 1.02 * theirs.value_or(INFINITY)) << trip;
    }
    EXPECT_GT(outcomes[PathStatus::Complete], 50);
    EXPECT_GT(outcomes[PathStatus::Partial], 5);
}

}  // namespace
}  // namespace backlot::nav::test
