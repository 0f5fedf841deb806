#include "tests/navmesh/shapes.h"
#include "tests/support/paths.h"

#include <gmock/gmock.h>

#include <fstream>
#include <set>

namespace backlot::nav::test {
namespace {

using backlot::test::TempDir;

Geometry yard() {
    Geometry geometry = field(40);
    addFloor(geometry, {{-40, -4}, {40, 4}}, 0, Area::Road);
    addFloor(geometry, {{-40, 4}, {40, 7}}, 0.12, Area::Pavement);
    addBlock(geometry, {{10, 12}, {20, 22}});
    addBlock(geometry, {{-12, -4}, {-9, 4}}, Area::Crossing);
    return geometry;
}

std::optional<Area> areaAt(const NavMesh& mesh, Vec2 point) {
    for (const Triangle& triangle : mesh.tile(mesh.tileAt(point)).triangles) {
        int inside = 0;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec2 edge = triangle.corners[(i + 1) % 3] - triangle.corners[i];
            const Vec2 offset = point - Vec2(triangle.corners[i]);
            inside += static_cast<int>(edge.x * offset.y >= edge.y * offset.x);
        }
        if (inside == 3) {
            return triangle.area;
        }
    }
    return std::nullopt;
}

void expectSameTiles(const NavMesh& a, const NavMesh& b) {
    for (const TileKey key : a.tilesIn({Vec2(-50), Vec2(50)})) {
        EXPECT_EQ(a.tile(key).hash, b.tile(key).hash);
        EXPECT_TRUE(a.tile(key).polygons == b.tile(key).polygons);
        EXPECT_TRUE(std::ranges::equal(a.tile(key).triangles, b.tile(key).triangles, {}, &Triangle::corners,
                                       &Triangle::corners));
    }
}

TEST(Bake, KeepsTheAreaAndTheTrueHeightOfEachSurface) {
    const NavMesh mesh = meshOf(yard());
    EXPECT_EQ(areaAt(mesh, {5, 1}), Area::Road);
    EXPECT_EQ(areaAt(mesh, {5, 5.5}), Area::Pavement);
    EXPECT_EQ(areaAt(mesh, {5, 20}), Area::Grass);
    EXPECT_EQ(areaAt(mesh, {-10.5, 1}), Area::Crossing);
    EXPECT_NEAR(mesh.nearest({{5, 3.5}}, 1)->z, 0, 1e-3);
    EXPECT_NEAR(mesh.nearest({{5, 5.5}}, 1)->z, 0.12, 1e-3);
    EXPECT_NEAR(mesh.nearest({{5, 7.6}}, 1)->z, 0, 1e-3);
}

TEST(Bake, LeavesNothingInOrOnASolidNorWithinARadiusOfIt) {
    const NavMesh mesh = meshOf(yard());
    EXPECT_FALSE(mesh.nearest({{15, 17}}, 5));
    EXPECT_FALSE(areaAt(mesh, {9.6, 17}));
    EXPECT_TRUE(areaAt(mesh, {9.1, 17}));
}

TEST(Bake, LeavesOutBlockedSteepAndLowPlaces) {
    Geometry geometry = field(30);
    addFloor(geometry, {{2, 2}, {10, 10}}, 0, Area::Blocked);
    addFloor(geometry, {{-10, 2}, {-2, 10}}, 1.2, Area::Road);
    addRamp(geometry, {{40, 0}, {50, 10}}, 0, 12);
    addRamp(geometry, {{40, 20}, {50, 30}}, 0, 5);
    const NavMesh mesh = meshOf(geometry);
    EXPECT_FALSE(areaAt(mesh, {6, 6}));
    EXPECT_NEAR(mesh.nearest({{-6, 6}}, 1)->z, 1.2, 1e-3);
    EXPECT_FALSE(areaAt(mesh, {45, 5}));
    EXPECT_NEAR(mesh.nearest({{45, 25}}, 1)->z, 2.5, 0.01);
}

TEST(Bake, AHoleInBareGroundIsNoPlainTile) {
    Geometry geometry;
    addFloor(geometry, {{-100, -100}, {100, 14}});
    addFloor(geometry, {{-100, -100}, {100, 14}});
    addFloor(geometry, {{-100, 18}, {100, 100}});
    const NavMesh mesh = meshOf(geometry);
    EXPECT_FALSE(areaAt(mesh, {16, 16}));
    EXPECT_EQ(mesh.tile({0, 1}).polygons.size(), 1U);
}

TEST(Bake, BakesOnlyWhatIsAskedFor) {
    const NavMesh mesh = meshOf(field(5000));
    EXPECT_EQ(mesh.counts().baked, 0U);
    EXPECT_TRUE(mesh.nearest({{112, 112}}, 1));
    EXPECT_EQ(mesh.counts().baked, 1U);
}

TEST(Bake, GivesTheSameTilesInAnyOrderOnAnyThread) {
    const NavMesh parallel = meshOf(yard());
    EXPECT_TRUE(parallel.bake(parallel.tilesIn({Vec2(-50), Vec2(50)}), onTwoThreads));
    EXPECT_EQ(parallel.counts().baked, 16U);
    expectSameTiles(meshOf(yard()), parallel);
}

TEST(Bake, ReportsProgressAndStopsWhenCancelled) {
    const NavMesh mesh = meshOf(yard());
    std::vector<double> fractions;
    EXPECT_FALSE(mesh.bake(mesh.tilesIn({Vec2(-50), Vec2(50)}), {}, [&](double fraction) {
        fractions.push_back(fraction);
        return fraction < 0.125;
    }));
    EXPECT_THAT(fractions, testing::ElementsAre(0, 0.0625, 0.125));
    EXPECT_EQ(mesh.counts().baked, 2U);
}

TEST(Bake, GeometryThatIsEmptyOrNotFiniteIsHarmless) {
    EXPECT_EQ(meshOf({}).path({{0, 0}}, {{1, 1}}).status, PathStatus::None);
    Geometry geometry = field(10);
    addFloor(geometry, {{0, 0}, {NAN, 5}});
    addBlock(geometry, {{0, 0}, {INFINITY, 5}});
    geometry.volumes.push_back({});
    EXPECT_EQ(meshOf(geometry).path({{-5, 2}}, {{5, 2}}).points.size(), 2U);
    EXPECT_EQ(meshOf(geometry).path({{NAN, 2}}, {{5, 2}}).status, PathStatus::None);
}

TEST(TileCache, AnEditRebakesOnlyTheTilesThatItTouches) {
    const TempDir folder;
    const NavMesh cold = meshOf(yard(), 0.5, folder / "tiles");
    const std::vector<TileKey> all = cold.tilesIn({Vec2(-50), Vec2(50)});
    cold.bake(all);
    const NavMesh warm = meshOf(yard(), 0.5, folder / "tiles");
    expectSameTiles(cold, warm);
    EXPECT_GE(warm.counts().fromCache, 14U);

    Geometry edited = yard();
    addBlock(edited, {{24, 24}, {26, 26}});
    const NavMesh after = meshOf(edited, 0.5, folder / "tiles");
    after.bake(all);
    EXPECT_EQ(after.counts().fromCache, warm.counts().fromCache - 1);
    EXPECT_FALSE(areaAt(after, {25, 25}));
}

TEST(TileCache, DamagedFilesAreBakedAgain) {
    const TempDir folder;
    const NavMesh cold = meshOf(yard(), 0.5, folder / "tiles");
    cold.bake(cold.tilesIn({Vec2(-50), Vec2(50)}));
    int count = 0;
    for (const auto& file : std::filesystem::directory_iterator(folder / "tiles")) {
        if (++count % 2 == 0) {
            std::filesystem::resize_file(file, count);
        } else {
            std::fstream(file.path(), std::ios::in | std::ios::out | std::ios::binary).seekp(40) << "damage";
        }
    }
    EXPECT_GE(count, 14);
    const NavMesh again = meshOf(yard(), 0.5, folder / "tiles");
    expectSameTiles(cold, again);
    EXPECT_EQ(again.counts().fromCache, 0U);
}

TEST(TileCache, AFolderThatCannotBeMadeIsHarmless) {
    const TempDir folder;
    expectSameTiles(meshOf(yard()), meshOf(yard(), 0.5, folder.write("file", "") / "tiles"));
}

TEST(Settings, AProblemNamesTheSettingAndItsRange) {
    EXPECT_EQ(problemWith({.cellSize = 7}), "cell_size is 7, and must be from 0.02 to 2 m");
    EXPECT_EQ(problemWith({.partition = 0.5}), "partition is 0.5, and must be a whole number from 0 to 2");
    EXPECT_TRUE(problemWith({.agentRadius = NAN}));
    EXPECT_TRUE(problemWith({.tileSize = 256, .cellSize = 0.02}));
    for (const double radius : {0.0, 0.3, 0.5, 1.7, kLargestRadius}) {
        EXPECT_FALSE(problemWith(walkerProfile(radius))) << radius;
    }
}

TEST(Settings, EachOneBakesAtBothEndsOfItsRangeAndChangesTheHash) {
    std::set<std::uint64_t> hashes;
    const auto geometry = indexGeometry(yard());
    for (const Setting& setting : settingTable()) {
        const std::size_t before = hashes.size();
        for (const double value : {setting.least, setting.most}) {
            Settings settings{.tileSize = 8};
            settings.*setting.value = value;
            if (!problemWith(settings)) {
                hashes.insert(NavMesh(geometry, settings).tile({1, 0}).hash);
            }
        }
        EXPECT_GT(hashes.size(), before) << setting.key;
    }
}

TEST(Settings, AVehicleTakesNoStepThatAWalkerDoes) {
    Geometry geometry = field(20);
    addFloor(geometry, {{0, -20}, {20, 20}}, 0.35);
    const auto statusFor = [&](const Settings& settings) {
        return NavMesh(indexGeometry(geometry), settings).path({{-10, 0}}, {{10, 0}}).status;
    };
    EXPECT_EQ(statusFor(walkerProfile(0.3)), PathStatus::Complete);
    EXPECT_EQ(statusFor(vehicleProfile()), PathStatus::Partial);
}

}  // namespace
}  // namespace backlot::nav::test
