#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

/// One car from the west and one from the south, which would meet in the middle.
const std::string kMeeting = R"(
    "vehicles": [{"id": "major", "at": [-80, -1.75], "speed": 12}, {"id": "minor", "at": [1.75, -70], "heading": 90, "speed": 12}],
    "script": [{"actor": "major", "do": "go_to", "target": [100, -1.75]}, {"actor": "minor", "do": "go_to", "target": [1.75, 100]}])";

TEST(Following, AQueueFormsBehindAParkedCarAndMovesOnWhenItGoes) {
    Play play(R"(
        "nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [300, 0]}], "roads": [{"from": "w", "to": "e", "backward": 0}],
        "vehicles": [{"id": "parked", "at": [0, 0]}, {"id": "bus", "type": "bus", "at": [-100, 0]}, {"id": "car", "at": [-130, 0]}],
        "script": [{"actor": "bus", "do": "cruise"}, {"actor": "car", "do": "cruise"}])");
    play.run(40);
    EXPECT_THAT(play.status("bus"), testing::MatchesRegex("bus waits [23][.0-9]* m behind parked.*"));
    EXPECT_THAT(play.status("car"), HasSubstr("behind bus"));
    play.order({.actor = "parked", .action = Action::Remove});
    EXPECT_TRUE(play.runUntil("car.x > 50", 25));
    expectOrderly(play);
}

TEST(Junctions, ASideRoadGivesWayAndTheMainRoadNeverSlows) {
    Play play(crossroads("priority") + kMeeting);
    EXPECT_FALSE(play.runUntil("major.speed < 11.5 and major.x < 20", 10));
    EXPECT_TRUE(play.runUntil("minor.y > 99", 30));
    EXPECT_TRUE(std::ranges::any_of(play.events, [&](const Event& event) {
        return event.who == play.assets->idOf("minor") && event.because.other == play.assets->idOf("major");
    }));
    expectOrderly(play);
}

TEST(Junctions, EveryoneStopsAtAnAllWayStopAndTheFirstToComeGoesFirst) {
    Play play(crossroads("all_way_stop") + kMeeting);
    EXPECT_TRUE(play.runUntil("minor.speed < 0.1 and minor.y < 0", 15));
    EXPECT_TRUE(play.runUntil("major.speed < 0.1 and major.x < 0", 15));
    EXPECT_TRUE(play.runUntil("minor.y > 0 and major.x < -4", 15));
    EXPECT_TRUE(play.runUntil("major.x > 99", 30));
    expectOrderly(play);
}

TEST(Junctions, NobodyCrossesOnRed) {
    Play play(crossroads("signal") + kMeeting);
    EXPECT_TRUE(play.runUntil("major.x > 99 and minor.y > 99", 90));
    ASSERT_TRUE(play.reported(Why::RedLight));
    EXPECT_GT(play.watch.longestStand, 3);
    expectOrderly(play);
}

TEST(Junctions, NobodyEntersWithoutRoomOnTheFarSide) {
    Play play(crossroads("uncontrolled") + R"(
        "vehicles": [{"id": "car", "at": [-80, -1.75]}, {"id": "parked", "at": [13, -1.75]}],
        "script": [{"actor": "car", "do": "go_to", "target": [100, -1.75]}])");
    play.run(25);
    EXPECT_THAT(play.status("car"), HasSubstr("waits for its exit from c"));
    EXPECT_LT(play.number("car.x"), -5);
    play.order({.actor = "parked", .action = Action::Remove});
    EXPECT_TRUE(play.runUntil("car.x > 99", 25));
}

TEST(Junctions, ABannedTurnIsReachedTheLongWayRound) {
    const std::string trip = R"("vehicles": [{"id": "car", "at": [-60, -1.75]}],
        "script": [{"actor": "car", "do": "go_to", "target": [1.75, 60]}])";
    Play direct(crossroads("uncontrolled") + trip);
    EXPECT_TRUE(direct.runUntil("car.route.indicator == left", 10));
    EXPECT_TRUE(direct.runUntil("car.y > 59", 25));

    Play banned(crossroads("uncontrolled") + R"("bans": [{"from": "west", "node": "c", "to": "north"}], )" +
                trip);
    EXPECT_TRUE(banned.runUntil("car.y > 59", 150));
    EXPECT_GT(banned.watch.metresDriven, 600);
}

TEST(Junctions, ABusTurnsIntoANarrowStreetOnceTheLanesThatItSwingsOverAreFree) {
    for (const double side : {-1, 1}) {
        Play play(crossroads("uncontrolled") + R"("traffic": {"count": 24},
            "vehicles": [{"id": "bus", "type": "bus", "at": [-60, -1.75]}])");
        play.order(goTo("bus", {1.75 * side, 60 * side}));
        EXPECT_TRUE(play.runUntil("bus.y > 59 or bus.y < -59", 120)) << play.status("bus");
        expectOrderly(play);
    }
}

TEST(Junctions, TwoThatStartInsideOneTakeTurns) {
    Play play(crossroads("uncontrolled") + R"("lod": {"tier": "dummy"},
        "vehicles": [{"id": "a", "at": [-6, -1.75]}, {"id": "b", "at": [1.75, -7.5], "heading": 90}],
        "script": [{"actor": "a", "do": "cruise"}, {"actor": "b", "do": "cruise"}])");
    play.run(20);
    EXPECT_GT(play.watch.metresDriven, 200);
    expectOrderly(play);
}

TEST(Junctions, LeftHandTrafficKeepsLeft) {
    Play play(crossroads("uncontrolled") +
              R"("drive_on": "left", "vehicles": [{"id": "car", "at": [-60, 1.75]}],
        "script": [{"actor": "car", "do": "go_to", "target": [0, 60]}])");
    EXPECT_TRUE(play.runUntil("car.y > 59", 30));
    EXPECT_NEAR(play.number("car.x"), -1.75, 0.2);
}

}  // namespace
}  // namespace backlot::test
