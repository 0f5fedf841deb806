#include "core/base/random.h"
#include "core/formats/osm/osm_import.h"
#include "core/map/level/level_navmesh.h"
#include "tests/level/probe.h"
#include "tests/support/paths.h"

#include <gtest/gtest.h>

namespace backlot::test {
namespace {

Map compiled(AuthoredMap authored) {
    return compileMap(std::move(authored), Workers(1)).value();
}

Probe probeOf(const Map& map) {
    return Probe(buildLevel(map, Workers(1)));
}

/// Four dead ends round a junction with signals, and an L-shaped building.
Map crossroads() {
    AuthoredMap map;
    map.nodes = {{"c", {0, 0, 0}, Control::Signal},
                 {"e", {100, 0, 0}},
                 {"n", {0, 100, 0}},
                 {"w", {-100, 0, 0}},
                 {"s", {0, -100, 0}}};
    map.roads = {{"ce", "c", "e"}, {"cn", "c", "n"}, {"wc", "w", "c"}, {"sc", "s", "c"}};
    map.buildings = {{"hall", {{20, 20}, {20, 50}, {30, 50}, {30, 30}, {50, 30}, {50, 20}}, 0, 9}};
    return compiled(map);
}

/// A road along x that passes at a height over or under a road along y.
Map flyover(double z) {
    AuthoredMap map;
    map.nodes = {{"w", {-150, 0, 0}}, {"e", {150, 0, 0}}, {"s", {0, -60, 0}}, {"n", {0, 60, 0}}};
    map.roads = {{"over", "w", "e", {{{-120, 0}, 0}, {{-40, 0}, z}, {{40, 0}, z}, {{120, 0}, 0}}},
                 {"across", "s", "n"}};
    return compiled(map);
}

TEST(Level, HasRoadsRaisedPavementsAndRoundKerbs) {
    const Map map = crossroads();
    const Probe probe = probeOf(map);
    EXPECT_EQ(probe.surfaceAt(0, 0), Surface::Road);
    EXPECT_EQ(probe.surfaceAt(50, 3.4), Surface::Road);
    EXPECT_EQ(probe.surfaceAt(50, 3.6), Surface::Pavement);
    EXPECT_EQ(probe.below({50, 3.6, 9})->z, kKerbHeight);
    EXPECT_EQ(probe.surfaceAt(50, 5.6), Surface::Ground);
    EXPECT_EQ(probe.surfaceAt(4, 4), Surface::Road);
    EXPECT_EQ(probe.surfaceAt(5.5, 5.5), Surface::Pavement);
    EXPECT_EQ(probe.surfaceAt(100, 6), Surface::Road);
    EXPECT_EQ(probe.level.crosswalks.size(), 4U);
    EXPECT_EQ(probe.shareOfLanesOnRoad(map), 1);
}

TEST(Level, ExtrudesAConcaveOutlineWithWallsThatFaceOut) {
    const Probe probe = probeOf(crossroads());
    EXPECT_EQ(probe.below({25, 45, 100})->z, 9);
    EXPECT_EQ(probe.surfaceAt(40, 40), Surface::Ground);
    ASSERT_EQ(probe.level.walls.size(), 6U);
    for (const WallSegment& wall : probe.level.walls) {
        const Vec2 outside = (wall.from + wall.to) / 2.0 - leftOf(unitOr(wall.to - wall.from));
        EXPECT_EQ(probe.surfaceAt(outside.x, outside.y), Surface::Ground);
    }
}

TEST(Level, NoPavementLiesOnARoadThatRunsBesideItsOwn) {
    AuthoredMap map;
    map.nodes = {{"a", {0, 0, 0}}, {"b", {200, 0, 0}}, {"c", {0, 7.5, 0}}, {"d", {200, 7.5, 0}}};
    map.roads = {{"one", "a", "b"}, {"two", "c", "d"}};
    const Probe probe = probeOf(compiled(map));
    EXPECT_EQ(probe.surfaceAt(90, 3), Surface::Road);
    EXPECT_EQ(probe.surfaceAt(90, 3.75), Surface::Pavement);
    EXPECT_EQ(probe.surfaceAt(90, 4.5), Surface::Road);
}

TEST(Level, ABridgeHasParapetsAndLeavesTheRoadBelowFree) {
    const Map map = flyover(6);
    const Probe probe = probeOf(map);
    EXPECT_NEAR(probe.below({0, 1, 100})->z, 6, 1e-6);
    EXPECT_EQ(probe.surfaceAt(0, 5.6), Surface::Structure);
    EXPECT_EQ(probe.shareOfLanesOnRoad(map), 1);

    const LevelNavMesh mesh(map);
    const Workers workers(1);
    EXPECT_NEAR(mesh.path({{0, -30}}, {{0, 30}}, 0.5, workers).length, 60, 0.01);
    const nav::Path up = mesh.path({{0, 0}}, {{0, 0}, 6}, 0.5, workers);
    EXPECT_EQ(up.status, nav::PathStatus::Complete);
    EXPECT_GT(up.length, 200);
}

TEST(Level, ATunnelOpensTheGroundOnlyAtItsRamps) {
    const Map map = flyover(-6);
    const Probe probe = probeOf(map);
    EXPECT_EQ(probe.surfaceAt(20, 1), Surface::Ground);
    EXPECT_NEAR(probe.below({-80, 1, 100})->z, -3, 0.01);
    EXPECT_EQ(probe.shareOfLanesOnRoad(map), 1);

    const nav::Path through = LevelNavMesh(map).path({{-100, 0}}, {{100, 0}}, 0.5, Workers(1));
    EXPECT_EQ(through.status, nav::PathStatus::Complete);
    EXPECT_NEAR(through.length, 200.5, 0.5);
    EXPECT_NEAR(std::ranges::min(through.points, {}, [](Vec3 point) { return point.z; }).z, -6, 0.2);
}

TEST(Level, RoofsCoverWhatAnyOutlineEncloses) {
    Map map = compiled({.ground = Bounds{Vec2(-20), Vec2(20)}});
    Random random(1, {}, 0, "outlines");
    for (int round = 0; round < 300; ++round) {
        // On a coarse lattice, so that corners repeat, line up and cross.
        Outline outline(random.below(9));
        for (Vec2& corner : outline) {
            corner = {random.below(4), random.below(4)};
        }
        map.authored.buildings = {{"odd", outline}};
        const Probe probe = probeOf(map);
        const Vec2 point(random.between(0, 3), random.between(0, 3));
        if (contains(outline, point)) {
            EXPECT_EQ(probe.surfaceAt(point.x, point.y), Surface::Roof) << round;
        }
        EXPECT_EQ(probe.surfaceAt(3.1, point.y), Surface::Ground);
    }
}

TEST(Level, CarriesTheLanesOfTangledRoads) {
    for (int round = 0; round < 25; ++round) {
        Random random(2, {}, round, "tangle");
        const auto anywhere = [&] { return Vec2{random.between(-90, 90), random.between(-90, 90)}; };
        AuthoredMap authored;
        for (const char* id : {"a", "b", "c", "d", "e", "f"}) {
            authored.nodes.push_back({id, {anywhere(), 0}});
        }
        for (std::size_t i = 0; i < 7; ++i) {
            const Node& from = authored.nodes[i % 6];
            const Node& to = authored.nodes[(i + 1 + random.below(5)) % 6];
            Road& road = authored.roads.emplace_back(Road{std::to_string(i), from.id, to.id});
            road.via.resize(random.below(2), {anywhere()});
            road.backward = static_cast<int>(random.below(3));
            road.pavement = static_cast<double>(random.below(4));
        }
        const Map map = compiled(authored);
        EXPECT_GT(probeOf(map).shareOfLanesOnRoad(map), 0.999) << round;
    }
}

TEST(LevelNavMesh, WalksRoundBuildingsAndKnowsTheirWalls) {
    const Map map = crossroads();
    const LevelNavMesh mesh(map);
    const Workers workers(2);
    const nav::Path round = mesh.path({{35, 10}}, {{35, 35}}, 0.3, workers);
    EXPECT_EQ(round.status, nav::PathStatus::Complete);
    EXPECT_NEAR(round.length, std::hypot(15, 10) + 10 + std::hypot(15, 5) + 1, 1);
    EXPECT_EQ(mesh.path({{35, 10}}, {{25, 25}}, 0.3, workers).status, nav::PathStatus::Partial);
    EXPECT_EQ(mesh.wallsNear({{45, 15}, {55, 22}}, workers).size(), 2U);
    EXPECT_NEAR(mesh.nearest({{50, 4.5}}, 0.5, 1, workers)->z, kKerbHeight, 1e-3);
    EXPECT_EQ(&mesh.navMesh(0.3, workers), &mesh.navMesh(0.3, workers));

    const nav::Tile& corner = *mesh.tilesIn({{1, 1}, {2, 2}}, 0.5, workers).at(0);
    EXPECT_GT(std::ranges::count(corner.polygons, nav::Area::Crossing, &nav::Polygon::area), 0);
    Progress progress;
    progress.cancel();
    EXPECT_TRUE(mesh.tilesIn(map.ground, 0.5, workers, &progress).empty());
}

class RealLevel : public testing::TestWithParam<const char*> {};

TEST_P(RealLevel, CarriesItsLanesAndIsTheSameOnAnyThreadCount) {
    const std::filesystem::path file = sharedFile(std::string("data/osm/") + GetParam());
    SKIP_UNLESS_PRESENT(file);
    Progress progress;
    const Map map = compiled(importOsm(file, {}, progress).value().map);
    const Probe probe = probeOf(map);
    EXPECT_GT(probe.shareOfLanesOnRoad(map), 0.99);
    EXPECT_TRUE(probe.level == buildLevel(map, Workers(2)));
}

INSTANTIATE_TEST_SUITE_P(Maps, RealLevel,
                         testing::Values("kotka.osm.pbf", "helsinki.osm.pbf", "leeds_cycleway.osm.gz",
                                         "arizona_highways.osm.gz"));

}  // namespace
}  // namespace backlot::test
