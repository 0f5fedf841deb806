#include "tests/support/networks.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::Contains;
using testing::Not;

/// A crossing of two one-way avenues, whose node has these further keys.
Map crossingWith(const std::string& keys, const std::string& viaOfWest = "[]") {
    const auto setup = setupWith(R"("nodes": [{"id": "w", "at": [-100, 0]}, {"id": "e", "at": [100, 0]},
        {"id": "s", "at": [0, -100]}, {"id": "n", "at": [0, 100]}, {"id": "c", "at": [0, 0])" +
                                 keys + R"(}],
        "roads": [{"id": "west", "from": "w", "to": "c", "forward": 2, "backward": 0, "via": )" +
                                 viaOfWest + R"(},
                  {"id": "east", "from": "c", "to": "e", "forward": 2, "backward": 0},
                  {"id": "south", "from": "s", "to": "c", "backward": 0},
                  {"id": "north", "from": "c", "to": "n", "backward": 0}])");
    return orThrow(compileMap(setup.map, Workers(1)));
}

const Lane& turnFrom(const Map& map, const std::string& road) {
    return *std::ranges::find_if(map.lanes, [&](const Lane& lane) {
        return lane.isTurn() && map.authored.roads[map.lanes[lane.from].road].id == road;
    });
}

TEST(NodeKeys, ARadiusPushesTheStopLinesBackExceptOnARoadWithAPointInsideIt) {
    const Map map = crossingWith(R"(, "radius": 20)", "[[-12, 3]]");
    EXPECT_NEAR(map.roads[1].start, 20, 0.01);
    EXPECT_EQ(map.roads[0].sectionAt(map.roads[0].end).at, Vec3(-12, 3, 0));
}

TEST(NodeKeys, ConnectionsReplaceTheLanesThatAJunctionWouldChoose) {
    EXPECT_THAT(connectionsOf(crossingWith("")), Not(Contains("west+0>north+0")));
    const auto own = connectionsOf(
        crossingWith(R"(, "connections": [{"from": "west", "to": "north", "lanes": [[0, 0], [1, 7]]}])"));
    EXPECT_THAT(own, Contains("west+0>north+0"));
    EXPECT_THAT(own, Not(Contains("west+1>north+0")));
}

TEST(NodeKeys, APathHoldsOnlyWhileItStartsAndEndsNearItsLanes) {
    const auto furthestEast = [](const std::string& radius) {
        const Map map = crossingWith(
            R"(, "radius": )" + radius +
            R"(, "connections": [{"from": "south", "to": "north", "lanes": [[0, 0]], "via": [[0, -17], [4, -6], [4, 6], [0, 17]]}])");
        const Lane& turn = *std::ranges::find_if(map.lanes, [&](const Lane& lane) {
            return lane.isTurn() && map.lanes[lane.from].road == 2 && map.lanes[lane.firstNext].road == 3;
        });
        return turn.pointAt(turn.length / 2).x;
    };
    EXPECT_NEAR(furthestEast("20"), 4, 0.1);
    EXPECT_NEAR(furthestEast("30"), 0, 0.1);
}

TEST(NodeKeys, PriorityGoesToTheRoadsThatAreNamed) {
    const Map plain = crossingWith("");
    EXPECT_GT(turnFrom(plain, "west").rightOfWay, turnFrom(plain, "south").rightOfWay);
    const Map named = crossingWith(R"(, "priority": ["south"])");
    EXPECT_LT(turnFrom(named, "west").rightOfWay, turnFrom(named, "south").rightOfWay);
}

TEST(NodeKeys, AnOffsetAndAnAllRedSetTheSignalsInTime) {
    const Map map = crossingWith(
        R"(, "control": "signal", "offset": 8, "phases": [{"roads": ["west"], "green": 10, "all_red": 20}, {"roads": ["south"], "green": 10}])");
    const auto signalAt = [&](const char* road, double seconds) {
        const Lane& turn = turnFrom(map, road);
        return map.junctions[turn.junction].signalAt(turn.signalGroup, frameAt(seconds));
    };
    EXPECT_EQ(signalAt("west", 1.9), Signal::Green);
    EXPECT_EQ(signalAt("west", 2.1), Signal::Amber);
    EXPECT_EQ(signalAt("south", 25), Signal::Red);
    EXPECT_EQ(signalAt("south", 26), Signal::Green);
}

}  // namespace
}  // namespace backlot::test
