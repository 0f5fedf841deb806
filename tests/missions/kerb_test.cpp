#include "tests/missions/sweep.h"

namespace backlot::test {
namespace {

TEST(PullOver, EndsAtTheKerbAndClearOfTheJunctionOnEitherSideFromTwoHundredPoses) {
    for (const double side : {-1, 1}) {
        // The kerb is 3.5 m from the middle, and the junction ends within 12 m of its node.
        const std::string keys =
            crossroads("signal") +
            fmt::format(R"("drive_on": "{}", "vehicles": [{{"id": "a", "at": [-50, {}], "speed": 6}}],
            "script": [{{"actor": "a", "do": "pull_over"}}])",
                        side < 0 ? "right" : "left", 1.75 * side);
        const auto along = [](const char* across, const char* on) {
            return fmt::format(
                "(({0} > 2.2 and {0} < 2.6 or {0} < -2.2 and {0} > -2.6) and ({1} > 14 or {1} < -14))",
                across, on);
        };
        const std::string stands = "a.tasks.depth == 0 and a.speed < 0.1 and a.route.to_kerb < 0.4 and not "
                                   "a.route.in_junction and (" +
                                   along("a.y", "a.x") + " or " + along("a.x", "a.y") + ")";
        EXPECT_EQ(shareOfPoses(sceneOfKeys(keys, {{stands, 70}, kNoContact})), 1) << side;
    }
}

TEST(PullOver, TakesTheNearerKerbOfAOneWayStreetUnlessItIsATaxiAndIndicatesThatWay) {
    for (const auto& [type, y, indicator] : {std::tuple("sedan", 2.42, "left"), {"taxi", -2.42, "right"}}) {
        Play play(fmt::format(R"("nodes": [{{"id": "w", "at": [-300, 0]}}, {{"id": "e", "at": [300, 0]}}],
            "roads": [{{"from": "w", "to": "e", "forward": 2, "backward": 0}}],
            "vehicles": [{{"id": "a", "type": "{}", "at": [-200, 1.75], "speed": 8}}], "script": [{{"actor": "a", "do": "pull_over"}}])",
                              type));
        ASSERT_TRUE(play.runUntil("a.pull_over.state == slow", 30));
        EXPECT_TRUE(play.holds(fmt::format("a.route.indicator == {}", indicator)));
        ASSERT_TRUE(play.runUntil("a.tasks.depth == 0", 30));
        EXPECT_NEAR(play.number("a.y"), y, 0.15) << type;
    }
}

TEST(PullOver, EveryTypeFindsAStretchBeyondAParkedCar) {
    for (const char* type : {"coupe", "van", "truck", "bus", "semi"}) {
        Play play(
            kStraight +
            fmt::format(
                R"("vehicles": [{{"id": "a", "type": "{}", "at": [-200, -1.75], "speed": 8}}, {{"at": [-150, -2.4]}}],
            "script": [{{"actor": "a", "do": "pull_over"}}])",
                type));
        ASSERT_TRUE(play.runUntil("a.pull_over.state == stop", 60)) << type;
        play.run(1);
        EXPECT_LT(play.number("a.route.to_kerb"), 0.4) << type;
        EXPECT_GT(std::abs(play.number("a.x") + 150), 12) << type;
        expectOrderly(play);
    }
}

TEST(PullOver, ChangesToTheKerbLaneFirstWhereBlocksAreShort) {
    std::string nodes;
    std::string roads;
    for (int i = 0; i < 16; ++i) {
        nodes += fmt::format(R"({{"id": "n{}", "at": [{}, {}]}},)", i, i % 4 * 55, i / 4 * 55);
        constexpr std::string_view kRoad = R"({{"from": "n{}", "to": "n{}", "forward": 2, "backward": 2}},)";
        roads +=
            (i % 4 < 3 ? fmt::format(kRoad, i, i + 1) : "") + (i < 12 ? fmt::format(kRoad, i, i + 4) : "");
    }
    Play play(fmt::format(
        R"("nodes": [{}], "roads": [{}], "vehicles": [{{"id": "a", "at": [20, 53.25]}}], "script": [{{"actor": "a", "do": "pull_over"}}])",
        nodes, roads));
    ASSERT_TRUE(play.runUntil("a.pull_over.state == stop", 90));
    EXPECT_LT(play.number("a.route.to_kerb"), 0.4);
}

TEST(DropOff, AllPassengersGetOutOnThePavementAndTheDriverStays) {
    Play play(kStraight +
              R"("peds": [{"id": "driver"}, {"id": "front"}, {"id": "offside"}, {"id": "nearside"}],
        "vehicles": [{"id": "a", "type": "taxi", "at": [-100, -1.75], "speed": 10, "driver": "driver", "passengers": ["front", "offside", "nearside"]}],
        "script": [{"actor": "a", "do": "drop_off"}])");
    play.run(45);
    EXPECT_TRUE(play.reported(Why::HasDroppedOff));
    EXPECT_EQ(play.number("driver.seat"), 0);
    for (const std::string ped : {"front", "offside", "nearside"}) {
        EXPECT_LT(play.number(ped + ".y"), -3.5) << ped;
    }
    expectOrderly(play);
}

TEST(Approach, TakesTheNearestRoadThatItCanReach) {
    Play play(
        R"("nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [200, 0]}, {"id": "p", "at": [0, 70]}, {"id": "q", "at": [100, 70]}],
        "roads": [{"from": "w", "to": "e"}, {"from": "p", "to": "q"}], "buildings": [{"id": "bank", "outline": [[40, 45], [60, 45], [60, 62], [40, 62]]}],
        "vehicles": [{"id": "a", "at": [-100, -1.75]}], "script": [{"actor": "a", "do": "approach", "target": "bank"}])");
    play.run(40);
    EXPECT_TRUE(play.reported(Why::Arrived));
    EXPECT_NEAR(play.number("a.x"), 50, 1);
    EXPECT_LT(play.number("a.route.to_kerb"), 0.4);
}

TEST(Approach, StandsAtAKerbClearOfTheJunctionThatItsTargetIsBeside) {
    for (const Vec2 target :
         {Vec2(7, 7), Vec2(-7, 7), Vec2(-7, -7), Vec2(7, -7), Vec2(12, -6), Vec2(-6, 14)}) {
        Play play(crossroads("priority") + R"("vehicles": [{"id": "a", "at": [-100, -1.75]}])");
        play.order({.actor = "a", .action = Action::Approach, .target = Place{target}});
        ASSERT_TRUE(play.runUntil("a.tasks.depth == 0", 90)) << play.status("a");
        EXPECT_TRUE(play.holds("a.route.to_kerb < 0.4")) << target.x << ", " << target.y;
        const Vec2 at(play.number("a.x"), play.number("a.y"));
        EXPECT_GT(glm::length(at), 12);
        EXPECT_LT(glm::distance(at, target), 25);
    }
}

}  // namespace
}  // namespace backlot::test
