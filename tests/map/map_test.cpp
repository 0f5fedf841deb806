#include "core/base/random.h"
#include "core/map/routing.h"
#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

Map mapWith(const std::string& keys) {
    return compileMap(setupWith(keys).map, Workers(1)).value();
}

const Junction& junctionNamed(const Map& map, std::string_view name) {
    return map.junctions.at(std::ranges::find(map.junctions, name, &Junction::name) - map.junctions.begin());
}

LaneIndex laneAt(const Map& map, Vec2 point) {
    return map.strips.spotsNear({point}, 1).at(0).lane;
}

TEST(Map, ACrossroadsHasATurnFromEachArmToEachOther) {
    const Map map = mapWith(crossroads("auto"));
    const Junction& cross = junctionNamed(map, "c");
    EXPECT_EQ(cross.arms.size(), 4);
    std::map<TurnDirection, int> turns;
    for (const Lane& turn : std::span(map.lanes).subspan(cross.firstTurn, cross.turnCount)) {
        ++turns[turn.direction];
    }
    EXPECT_EQ(turns[TurnDirection::Straight], 4);
    EXPECT_EQ(turns[TurnDirection::Left], 4);
    EXPECT_EQ(turns[TurnDirection::Right], 4);
    EXPECT_EQ(junctionNamed(map, "w").kind, JunctionKind::Turnaround);
    EXPECT_NEAR(map.laneKm(), 2.3, 0.1);
}

TEST(Map, CrossingRoadsAreNeverGreenTogetherAndEachGetsItsGreen) {
    const Map map = mapWith(crossroads("signal"));
    const Junction& cross = junctionNamed(map, "c");
    const auto groupFrom = [&](Vec2 point) {
        return map.after(map.lanes[laneAt(map, point)])[0].signalGroup;
    };
    const std::array groups{groupFrom({-50, -1.75}), groupFrom({1.75, -50})};
    std::array<int, 2> green{};
    for (Frame frame = 0; frame < frameAt(240); ++frame) {
        const std::array lights{cross.signalAt(groups[0], frame), cross.signalAt(groups[1], frame)};
        ASSERT_TRUE(lights[0] == Signal::Red || lights[1] == Signal::Red) << frame;
        green[0] += lights[0] == Signal::Green ? 1 : 0;
        green[1] += lights[1] == Signal::Green ? 1 : 0;
    }
    EXPECT_THAT(green, testing::Each(testing::Gt(frameAt(50))));
}

TEST(Map, NodesJoinedByALinkTooShortForACarAreOneJunction) {
    const Map map = mapWith(R"(
        "nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [4, 0]}, {"id": "w", "at": [-90, 0]},
                  {"id": "e", "at": [90, 0]}, {"id": "n", "at": [0, 90]}, {"id": "s", "at": [4, -90]}],
        "roads": [{"from": "w", "to": "a"}, {"from": "a", "to": "b"}, {"from": "b", "to": "e"},
                  {"from": "a", "to": "n"}, {"from": "b", "to": "s"}])");
    EXPECT_EQ(map.crossingCount(), 1);
    EXPECT_EQ(junctionNamed(map, "a").arms.size(), 4);
}

TEST(Map, RoutesRespectOneWayRoads) {
    const Map map = mapWith(R"(
        "nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [100, 0]}, {"id": "c", "at": [200, 0]}],
        "roads": [{"from": "a", "to": "b", "backward": 0}, {"from": "b", "to": "c", "backward": 0}])");
    const LaneIndex first = laneAt(map, {50, 0});
    const LaneIndex second = laneAt(map, {150, 0});
    EXPECT_EQ(RouteSearch(map, first, {}, {&second, 1}).lanesTo(second).size(), 2);
    EXPECT_THAT(RouteSearch(map, second, {}, {&first, 1}).lanesTo(first), testing::IsEmpty());
}

TEST(Map, ATurningLoopFollowsItsRampDownAndKeepsOutOfABuildingBeyond) {
    const Map map = mapWith(R"(
        "nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [100, 0, 8]}], "roads": [{"from": "a", "to": "b"}],
        "buildings": [{"outline": [[103, -9], [120, -9], [120, 9], [103, 9]], "height": 20}])");
    const Lane& foot = map.lanes[junctionNamed(map, "a").firstTurn];
    const Lane& top = map.lanes[junctionNamed(map, "b").firstTurn];
    EXPECT_NEAR(foot.pointAt(foot.length / 2).z, 0, 0.01);
    EXPECT_LT(top.pointAt(top.length / 2).x, 102);
}

TEST(Map, ATurningLoopAtTheEndOfAHookHeedsOnlyTheBuildingsWhereItLies) {
    const std::string hook = R"("nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [100, 6]}],
        "roads": [{"from": "a", "to": "b", "via": [[100, 0]]}])";
    const auto apexOf = [](const Map& map) {
        const Lane& loop = map.lanes[junctionNamed(map, "b").firstTurn];
        return loop.pointAt(loop.length / 2);
    };
    const Map beside =
        mapWith(hook + R"(, "buildings": [{"outline": [[90, 11], [99, 11], [99, 20], [90, 20]]}])");
    EXPECT_LT(glm::distance(apexOf(beside), apexOf(mapWith(hook))), 0.01);
}

/// Roads between random points, with loops, hairpins, twins and stubs of no length.
AuthoredMap tangle(std::uint64_t seed) {
    Random random(seed, {}, 0, "tangle roads");
    const double reach = seed % 3 == 0 ? 15 : 120;
    const auto point = [&] { return Vec2(random.between(-reach, reach), random.between(-reach, reach)); };
    AuthoredMap map;
    for (int i = 0; i < 6; ++i) {
        map.nodes.push_back({std::to_string(i), {point(), 0}, static_cast<Control>(random.below(5))});
    }
    for (int i = 0; i < 8; ++i) {
        Road& road = map.roads.emplace_back(Road{fmt::format("road {}", i), std::to_string(random.below(6)),
                                                 std::to_string(random.below(6))});
        road.backward = static_cast<int>(random.below(3));
        for (std::size_t bends = random.below(3); bends > 0; --bends) {
            road.via.push_back({point()});
        }
    }
    return map;
}

TEST(Map, AnyTangleCompilesToLanesThatJoinWithoutAGap) {
    std::size_t turns = 0;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Result<Map> map = compileMap(tangle(seed), Workers(1));
        ASSERT_TRUE(map) << seed << ": " << map.error().text();
        for (const Lane& lane : map->lanes) {
            ASSERT_GT(lane.length, 0) << seed;
            turns += lane.isTurn() ? 1 : 0;
            for (const Lane& next : map->after(lane)) {
                ASSERT_LT(glm::distance(lane.pointAt(lane.length), next.pointAt(0)), 0.01) << seed;
            }
        }
    }
    EXPECT_GT(turns, 600);
}

}  // namespace
}  // namespace backlot::test
