#include "tests/formats/osm_sketch.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::IsEmpty;
using enum TurnDirection;

Road roadTagged(const std::string& tags) {
    return OsmSketch().line(1, {{0, 0}, {200, 0}}, tags).import().map.roads.at(0);
}

TEST(OsmRoads, LanesFollowTheTags) {
    const std::vector<std::tuple<std::string, int, int>> cases{
        {"highway=residential", 1, 1},
        {"highway=primary", 2, 2},
        {"highway=residential,lanes=1", 1, 1},
        {"highway=secondary,lanes=3", 2, 1},
        {"highway=secondary,lanes=3,lanes:backward=2", 1, 2},
        {"highway=secondary,lanes=5,lanes:forward=2,lanes:backward=2", 2, 2},
        {"highway=secondary,lanes:forward=3", 3, 1},
        {"highway=secondary,oneway=yes,lanes=3;2", 3, 0},
        {"highway=secondary,lanes=many", 1, 1},
        {"highway=secondary,oneway=yes,lanes=99999999999", 8, 0},
        {"highway=motorway", 2, 0},
        {"highway=motorway_link,oneway=no", 1, 1},
        {"highway=tertiary,junction=roundabout", 1, 0}};
    for (const auto& [tags, forward, backward] : cases) {
        const Road road = roadTagged(tags);
        EXPECT_EQ(std::pair(road.forward, road.backward), std::pair(forward, backward)) << tags;
    }
}

TEST(OsmRoads, AOneWayAgainstItsWayIsTurnedRound) {
    const Road road = roadTagged("highway=residential,oneway=-1,lanes=2,turn:lanes=left|right");
    EXPECT_EQ(road.from, "n101");
    EXPECT_EQ(std::pair(road.forward, road.backward), std::pair(2, 0));
    EXPECT_THAT(road.forwardArrows, ElementsAre(LaneArrows{Left}, LaneArrows{Right}));
}

TEST(OsmRoads, SpeedLimitsAreReadInEveryUsualSpelling) {
    const std::map<std::string, double> kmPerHour{
        {"70", 70},          {"70 km/h", 70},   {"70kph", 70},      {"30 mph", 48.28},       {"30MPH", 48.28},
        {"10 knots", 18.52}, {"60;80", 60},     {"walk", 7},        {"none", 140},           {"FR:urban", 50},
        {"DE:rural", 100},   {"DE:zone20", 20}, {"DE:zone:20", 20}, {"GB:nsl_single", 96.56}};
    for (const auto& [text, expected] : kmPerHour) {
        EXPECT_NEAR(roadTagged("highway=residential,maxspeed=" + text).speed, expected / 3.6, 0.01) << text;
    }
    const ImportedMap odd =
        OsmSketch().line(1, {{0, 0}, {200, 0}}, "highway=residential,maxspeed=signals").import();
    EXPECT_EQ(odd.map.roads.at(0).speed, roadTagged("highway=residential").speed);
    EXPECT_THAT(warningsAbout(odd, "speed limits"), ElementsAre(EndsWith(": 1")));
}

TEST(OsmRoads, ArrowsAreKeptOnlyIfThereIsOneForEachLane) {
    const Road road = roadTagged("highway=primary,turn:lanes:forward=reverse;left|through;slight_right,"
                                 "turn:lanes:backward=left|through|right");
    EXPECT_THAT(road.forwardArrows, ElementsAre(LaneArrows{Back, Left}, LaneArrows{Straight, Right}));
    EXPECT_THAT(road.backwardArrows, IsEmpty());
}

TEST(OsmRoads, OnlyRoadsOpenToCarsAreKept) {
    OsmSketch sketch;
    int id = 0;
    for (const char* tags :
         {"highway=residential,access=no,motorcar=yes", "highway=service", "highway=footway",
          "highway=residential,motor_vehicle=no", "highway=residential,area=yes"}) {
        ++id;
        sketch.line(id, {{0, 50 * id}, {200, 50 * id}}, tags);
    }
    const ImportedMap plain = sketch.import();
    EXPECT_EQ(plain.map.roads.size(), 1);
    EXPECT_THAT(warningsAbout(plain, "closed to cars"), ElementsAre(EndsWith(": 3")));
    EXPECT_THAT(warningsAbout(plain, "service roads"), ElementsAre(EndsWith(": 1")));
    EXPECT_EQ(named(sketch.import({.serviceRoads = true}).map.roads, "w2").roadClass, RoadClass::Service);
}

TEST(OsmRoads, NodesStandOnlyAtJunctionsEndsAndChanges) {
    const AuthoredMap map = OsmSketch::crossNodes()
                                .node(6, {50, 0.03})
                                .node(7, {200, 0})
                                .node(8, {300, 0})
                                .node(9, {310, 0})
                                .way(1, {1, 5, 6, 2}, "highway=residential")
                                .way(2, {3, 5, 4}, "highway=residential")
                                .way(3, {7, 2}, "highway=residential")
                                .way(4, {7, 8}, "highway=residential,lanes=4")
                                .way(5, {8, 9}, "highway=residential,lanes=3")
                                .import()
                                .map;
    std::vector<std::string> ids;
    std::ranges::transform(map.nodes, std::back_inserter(ids), &Node::id);
    EXPECT_THAT(ids, testing::UnorderedElementsAre("n1", "n3", "n4", "n5", "n7", "n9"));
    EXPECT_EQ(named(map.roads, "w4").backward, 2);
    for (const Road& road : map.roads) {
        EXPECT_THAT(road.via, IsEmpty()) << road.id;
    }
}

TEST(OsmRoads, TheOriginIsTheCentreOfTheRoadsKept) {
    const AuthoredMap map = OsmSketch()
                                .line(1, {{1000, 500}, {1300, 900}}, "highway=residential")
                                .line(2, {{-9000, 0}, {-8000, 0}}, "highway=footway")
                                .import()
                                .map;
    EXPECT_LT(glm::distance(named(map.nodes, "n100").at, Vec3(-150, -200, 0)), 0.03);
    EXPECT_LT(glm::distance(named(map.nodes, "n101").at, Vec3(150, 200, 0)), 0.03);
    EXPECT_EQ(map.credit, "© OpenStreetMap contributors");
}

TEST(OsmRoads, ClippedEndsAreEdgesAndOthersAreDeadEnds) {
    const ImportedMap imported = OsmSketch::crossNodes()
                                     .bounds({{-500, -500}, {500, 90}})
                                     .way(1, {98, 99, 1, 5, 2}, "highway=residential")
                                     .way(2, {3, 5, 4}, "highway=residential")
                                     .way(3, {96, 97}, "highway=residential")
                                     .import();
    const std::map<std::string, bool> edges{
        {"n1", true}, {"n2", false}, {"n3", false}, {"n4", true}, {"n5", false}};
    for (const auto& [id, edge] : edges) {
        EXPECT_EQ(named(imported.map.nodes, id).edge, edge) << id;
    }
    EXPECT_THAT(warningsAbout(imported, "missing"), ElementsAre(EndsWith(": 2")));
}

TEST(OsmRoads, TheHalvesOfADualCarriagewayLeaveTheMapSideBySide) {
    const Map map = compiled(OsmSketch()
                                 .node(1, {0, -8})
                                 .node(2, {0, 8})
                                 .node(3, {200, 0})
                                 .way(1, {1, 3}, "highway=primary,oneway=yes")
                                 .way(2, {3, 2}, "highway=primary,oneway=yes")
                                 .import()
                                 .map);
    EXPECT_EQ(std::ranges::count_if(map.lanes, &Lane::isExit), 4);
    EXPECT_EQ(std::ranges::count_if(map.lanes, &Lane::isEntry), 4);
    EXPECT_THAT(map.warnings, IsEmpty());
}

TEST(OsmRoads, ACropCutsRoadsAtItsBorder) {
    const AuthoredMap map =
        OsmSketch::crossNodes()
            .way(1, {1, 5, 2}, "highway=residential")
            .way(2, {3, 5, 4}, "highway=residential")
            .line(3, {{70, 20}, {90, 20}, {90, 40}}, "building=yes")
            .import({.crop = Bounds{OsmSketch::degreesOf({-60, -60}), OsmSketch::degreesOf({60, 60})}})
            .map;
    EXPECT_EQ(std::ranges::count_if(map.nodes, &Node::edge), 4);
    for (const Node& node : map.nodes) {
        EXPECT_NEAR(glm::length(node.at), node.edge ? 60 : 0, 0.02) << node.id;
    }
    EXPECT_THAT(map.buildings, IsEmpty());
}

TEST(OsmRoads, TheOptionOverrulesTheTaggedDrivingSide) {
    const OsmSketch sketch = OsmSketch().line(1, {{0, 0}, {200, 0}}, "highway=residential,driving_side=left");
    EXPECT_EQ(sketch.import().map.driveOn, DrivingSide::Left);
    EXPECT_EQ(sketch.import({.driveOn = DrivingSide::Right}).map.driveOn, DrivingSide::Right);
}

TEST(OsmRoads, AClockwiseRoundaboutSuggestsDrivingOnTheLeft) {
    const auto ring = [](const std::vector<int>& nodes) {
        return OsmSketch::crossNodes().way(1, nodes, "highway=tertiary,junction=roundabout");
    };
    const ImportedMap clockwise = ring({1, 4, 2, 3, 1}).import();
    EXPECT_TRUE(std::ranges::all_of(clockwise.map.roads, &Road::roundabout));
    EXPECT_EQ(warningsAbout(clockwise, "--drive-on left").size(), 1);
    EXPECT_THAT(ring({1, 4, 2, 3, 1}).import({.driveOn = DrivingSide::Left}).warnings, IsEmpty());
    EXPECT_THAT(ring({1, 3, 2, 4, 1}).import().warnings, IsEmpty());
}

}  // namespace
}  // namespace backlot::test
