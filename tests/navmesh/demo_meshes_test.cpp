#include "core/map/level/level_navmesh.h"
#include "navmesh/diagnosis.h"
#include "tests/navmesh/plain_recast.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

#include <fstream>

namespace backlot::nav {
namespace {

TEST(DemoMeshes, EachImportsAndBakesOntoItsOwnSurface) {
    for (const char* name : {"dungeon.obj", "nav_test.obj", "undulating.obj"}) {
        const std::filesystem::path file = backlot::test::sharedFile("data/mesh") / name;
        SKIP_UNLESS_PRESENT(file);
        const auto assets = backlot::test::compiled(backlot::test::setupOf(file));
        std::size_t polygons = 0;
        std::size_t onSurface = 0;
        for (const Tile* tile : assets->level->tilesIn(assets->map.bounds, 0.5, Workers())) {
            for (const auto& [corners, area] : tile->triangles) {
                const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
                ++polygons;
                onSurface += std::ranges::any_of(assets->map.meshes.floorsAt(Vec2(middle)),
                                                 [&](double z) { return std::abs(z - middle.z) < 0.6; });
            }
        }
        EXPECT_GT(polygons, 50) << name;
        EXPECT_GT(onSurface, polygons * 9 / 10) << name;
    }
}

TEST(DemoMeshes, TheTestCasesQueriesAgreeWithRecastAndDetourCalledDirectly) {
    const std::filesystem::path cases = backlot::test::sharedFile("data/mesh/nav_mesh_test.txt");
    SKIP_UNLESS_PRESENT(cases);
    const auto assets = backlot::test::compiled(backlot::test::setupOf(cases.parent_path() / "nav_test.obj"));
    const NavMesh& ours = assets->level->navMesh(NavProfile::Ped, Workers());
    const PlainRecast theirs(assets->map.meshes.triangles(), ours.settings(), PlainRecast::Tiling::Solo);
    int queries = 0;
    std::ifstream text(cases);
    for (std::string word; text >> word;) {
        Vec3 from(0);
        Vec3 to(0);
        if (word == "pf" && text >> from.x >> from.z >> from.y >> to.x >> to.z >> to.y) {
            from.y = -from.y;
            to.y = -to.y;
            const Path path = ours.path({Vec2(from), from.z}, {Vec2(to), to.z});
            const PlainRecast::Route route = theirs.route(from, to);
            ++queries;
            EXPECT_EQ(path.status != PathStatus::None, route.found) << queries;
            EXPECT_EQ(path.status == PathStatus::Complete, route.complete) << queries;
            EXPECT_NEAR(path.length / route.length, 1, 0.02) << queries;
        }
    }
    EXPECT_EQ(queries, 21);
}

}  // namespace
}  // namespace backlot::nav
