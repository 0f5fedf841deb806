#include "core/base/random.h"
#include "tests/formats/osm_sketch.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::EndsWith;
using testing::Ge;
using testing::IsEmpty;

/// A street from west to east, whose middle 20 m has `tags`, across one from south to north.
Map overpass(const std::string& tags) {
    return compiled(OsmSketch::crossNodes()
                        .node(6, {-10, 0})
                        .node(7, {10, 0})
                        .way(1, {1, 6}, "highway=residential")
                        .way(2, {6, 7}, "highway=residential," + tags)
                        .way(3, {7, 2}, "highway=residential")
                        .way(4, {3, 4}, "highway=primary")
                        .import()
                        .map);
}

double heightOf(const Map& map, std::size_t road, double distance) {
    return map.roads.at(road).sectionAt(distance).at.z;
}

std::vector<Vec2> box(Vec2 min, Vec2 max) {
    return {min, {max.x, min.y}, max, {min.x, max.y}};
}

TEST(OsmHeights, BridgesRiseAndTunnelsSinkOverTheWholeWidthOfTheOtherRoad) {
    for (const auto& [tags, sign] : {std::pair{"bridge=yes,layer=1", 1},
                                     {"bridge=viaduct", 1},
                                     {"tunnel=yes", -1},
                                     {"layer=-2", -1},
                                     {"", 1}}) {
        const Map map = overpass(tags);
        for (const double distance : {93.5, 100.0, 106.5}) {
            EXPECT_NEAR(heightOf(map, 0, distance) * sign, 5.1, 0.1) << tags;
        }
        EXPECT_EQ(heightOf(map, 0, 0), 0) << tags;
        EXPECT_EQ(heightOf(map, 1, 100), 0) << tags;
        EXPECT_LE(steepestGrade(map), 0.1) << tags;
    }
}

TEST(OsmHeights, LayersStack) {
    const Map map = compiled(OsmSketch()
                                 .line(1, {{-300, 0}, {300, 0}}, "highway=primary,bridge=yes,layer=2")
                                 .line(2, {{0, -300}, {0, 300}}, "highway=primary,bridge=yes,layer=1")
                                 .line(3, {{-300, -300}, {300, 300}}, "highway=primary")
                                 .import()
                                 .map);
    EXPECT_NEAR(heightOf(map, 0, 300), 10.2, 0.2);
    EXPECT_NEAR(heightOf(map, 1, 300), 5.1, 0.1);
    EXPECT_EQ(heightOf(map, 2, 424), 0);
}

TEST(OsmHeights, AShortBridgeOverNoRoadStaysOnTheGround) {
    const AuthoredMap map = OsmSketch::crossNodes()
                                .node(6, {30, 0})
                                .way(1, {1, 5}, "highway=residential")
                                .way(2, {5, 6}, "highway=residential,bridge=yes")
                                .way(3, {6, 2}, "highway=residential")
                                .import()
                                .map;
    EXPECT_EQ(steepestGrade(compiled(map)), 0);
}

TEST(OsmHeights, RandomRoadsThatCrossEndUpOnDifferentFloors) {
    std::size_t crossings = 0;
    for (std::uint64_t seed = 1; seed <= 20; ++seed) {
        Random random(seed, {}, 0, "roads");
        OsmSketch sketch;
        for (int id = 1; id <= 5; ++id) {
            const Vec2 middle(random.between(-100, 100), random.between(-100, 100));
            const Vec2 half = directionOf(id * 36 + random.between(-10, 10)) * 300.0;
            sketch.line(id, {middle - half, middle + half},
                        fmt::format("highway=secondary,layer={}", static_cast<int>(random.below(5)) - 2));
        }
        const Map map = compiled(sketch.import().map);
        const std::vector<double> clearances = clearancesAtCrossings(map);
        EXPECT_THAT(clearances, Each(Ge(5))) << "seed " << seed;
        EXPECT_LE(steepestGrade(map), 0.1) << "seed " << seed;
        crossings += clearances.size();
    }
    EXPECT_GT(crossings, 150);
}

TEST(OsmSeparation, CarriagewaysDrawnTooCloseAreMovedApart) {
    for (const double apart : {0.0, 2.0, 5.0}) {
        const Map map = compiled(OsmSketch()
                                     .line(1, {{-200, 0}, {200, 0}}, "highway=primary,oneway=yes")
                                     .line(2, {{200, apart}, {-200, apart}}, "highway=primary,oneway=yes")
                                     .import()
                                     .map);
        for (const double distance : {0, 130, 200, 400}) {
            const Section a = map.roads[0].sectionAt(distance);
            const Section b = map.roads[1].sectionAt(400 - distance);
            EXPECT_GE(std::abs(a.at.y - b.at.y), a.laneWidth + b.laneWidth) << apart;
            EXPECT_LT(std::abs(a.at.y), 4) << apart;
            EXPECT_GE(a.laneWidth, 2.75) << apart;
            EXPECT_EQ(a.at.z, b.at.z) << apart;
        }
    }
}

TEST(OsmSeparation, RoadsWithRoomStayWhereTheyAreDrawn) {
    const AuthoredMap map = OsmSketch::crossNodes()
                                .node(6, {100, 60})
                                .way(1, {1, 5, 2}, "highway=primary")
                                .way(2, {3, 5, 4}, "highway=residential")
                                .way(3, {5, 6}, "highway=residential")
                                .import()
                                .map;
    EXPECT_LT(glm::length(named(map.nodes, "n5").at), 0.02);
    EXPECT_THAT(map.roads, Each(testing::Field(&Road::via, IsEmpty())));
}

TEST(OsmBuildings, HeightsFollowTheTags) {
    const std::vector<std::tuple<std::string, double, double>> cases{
        {"building=yes", 0, 8},
        {"building=garage", 0, 3},
        {"building=yes,height=21.5 m,building:levels=2", 0, 21.5},
        {"building=yes,height=100 ft", 0, 30.48},
        {"building=yes,height=tall,building:levels=4", 0, 12},
        {"building=yes,height=20,min_height=6", 6, 14},
        {"building=roof", 4.5, 0.5}};
    for (const auto& [tags, floor, height] : cases) {
        const Building building =
            OsmSketch().line(1, box({0, 0}, {20, 10}), tags).import().map.buildings.at(0);
        EXPECT_EQ(std::pair(building.floor, building.height), std::pair(floor, height)) << tags;
        EXPECT_NEAR(std::abs(signedArea(building.outline)), 200, 0.5) << tags;
    }
}

TEST(OsmBuildings, AMultipolygonIsOneBuildingWithOpenCourtyards) {
    const AuthoredMap map =
        OsmSketch::crossNodes()
            .way(1, {1, 4, 2}, "")
            .way(2, {1, 3, 2}, "")
            .line(3, box({-40, -10}, {-20, 10}), "")
            .line(4, box({20, -10}, {40, 10}), "")
            .relation(9, "w1=outer,w3=inner,w2=outer,w4=inner", "type=multipolygon,building=yes")
            .import()
            .map;
    ASSERT_EQ(map.buildings.size(), 1);
    const Outline& outline = named(map.buildings, "br9").outline;
    EXPECT_NEAR(std::abs(signedArea(outline)), 20'000 - 800, 15);
    EXPECT_FALSE(contains(outline, {-30, 0}));
    EXPECT_FALSE(contains(outline, {30, 0}));
    EXPECT_TRUE(contains(outline, {0, 0}));
}

TEST(OsmBuildings, BrokenOnesAreCounted) {
    const ImportedMap imported = OsmSketch::crossNodes()
                                     .way(1, {1, 3, 2, 1}, "building=yes")
                                     .way(2, {1, 4, 2}, "building=yes")
                                     .way(3, {1, 4, 99, 1}, "building=yes")
                                     .way(4, {1, 5, 2, 1}, "building=yes")
                                     .import();
    EXPECT_EQ(imported.map.buildings.size(), 1);
    for (const char* words : {"do not close", "missing", "no area"}) {
        EXPECT_THAT(warningsAbout(imported, words), ElementsAre(EndsWith(": 1")));
    }
}

TEST(OsmBuildings, RoadsAndTurnaroundsAreCutOutOfThem) {
    const ImportedMap imported = OsmSketch()
                                     .bounds({{-500, -500}, {500, 500}})
                                     .line(1, {{-100, 0}, {100, 0}}, "highway=residential")
                                     .line(2, box({-20, -20}, {20, 20}), "building=yes")
                                     .line(3, box({103, -15}, {130, 15}), "building=yes")
                                     .line(4, box({40, -20}, {60, 20}), "building=yes,min_height=6,height=12")
                                     .import();
    EXPECT_THAT(buildingsInTheWay(compiled(imported.map)), IsEmpty());
    EXPECT_EQ(imported.map.buildings.size(), 4);
    EXPECT_NEAR(std::abs(signedArea(named(imported.map.buildings, "b2_2").outline)), 40 * 15.5, 10);
    EXPECT_EQ(named(imported.map.buildings, "b4").outline.size(), 4);
    EXPECT_THAT(warningsAbout(imported, "cut back"), ElementsAre(EndsWith(": 2")));
}

TEST(OsmBuildings, ALongTunnelPassesUnderThem) {
    const AuthoredMap map = OsmSketch::crossNodes()
                                .node(6, {-200, 0})
                                .node(7, {200, 0})
                                .way(1, {6, 1}, "highway=secondary")
                                .way(2, {1, 2}, "highway=secondary,tunnel=yes")
                                .way(3, {2, 7}, "highway=secondary")
                                .line(4, box({-15, -20}, {15, 20}), "building=yes")
                                .import()
                                .map;
    ASSERT_EQ(map.buildings.size(), 1);
    EXPECT_NEAR(std::abs(signedArea(map.buildings[0].outline)), 1200, 1);
    EXPECT_THAT(buildingsInTheWay(compiled(map)), IsEmpty());
}

}  // namespace
}  // namespace backlot::test
