#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

const std::string kCar = R"("vehicles": [{"id": "car", "at": [-250, -1.75]}])";

TEST(Orders, AVehicleWithNoOrderStaysParked) {
    Play play(kStraight + kCar);
    play.run(5);
    EXPECT_NEAR(play.number("car.x"), -250, 0.02);
    EXPECT_EQ(play.status("car"), "car is parked, with no order");
}

TEST(Orders, GoToKeepsToItsSpeedAndStandsAtItsTarget) {
    Play play(kStraight + kCar);
    Command order = goTo("car", {-100, -1.75});
    order.speed = 8;
    play.order(order);
    play.run(10);
    EXPECT_NEAR(play.number("car.speed"), 8, 0.1);
    EXPECT_THAT(play.status("car"), HasSubstr("keeps to its own speed of 8 m/s"));
    play.run(20);
    EXPECT_NEAR(play.number("car.x"), -100, 0.5);
    EXPECT_TRUE(play.reported(Why::Arrived));
    EXPECT_TRUE(play.holds("car.speed == 0 and car.tasks.depth == 0"));
    expectOrderly(play);
}

TEST(Orders, ATargetBehindIsReachedRoundTheDeadEnd) {
    Play play(kStraight + R"("vehicles": [{"id": "car", "at": [250, -1.75]}])");
    play.order(goTo("car", {200, 1.75}));
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 60));
    EXPECT_NEAR(play.number("car.x"), 200, 1);
    EXPECT_NEAR(play.number("car.heading"), 180, 1);
    expectOrderly(play);
}

TEST(Orders, GoingToAParkedVehicleEndsBehindIt) {
    Play play(
        kStraight +
        R"("vehicles": [{"id": "car", "at": [-50, -1.75]}, {"id": "bus", "type": "bus", "at": [20, -1.75]}])");
    play.order({.actor = "car", .action = Action::GoTo, .target = "bus"});
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0 and car.x > 7", 30));
    EXPECT_TRUE(play.reported(Why::Arrived));
}

TEST(Orders, StopBrakesGentlyAndCruiseGoesOn) {
    Play play(kStraight + kCar);
    play.order({.actor = "car", .action = Action::Cruise});
    ASSERT_TRUE(play.runUntil("car.speed > 13.8", 15));
    play.order({.actor = "car", .action = Action::Stop});
    EXPECT_TRUE(play.runUntil("car.stop.state == hold", 6));
    EXPECT_EQ(play.status("car"), "car is ordered to stop");
    play.order({.actor = "car", .action = Action::Cruise});
    EXPECT_TRUE(play.runUntil("car.speed > 5", 4));
    expectOrderly(play);
}

TEST(Orders, ATargetThatCannotBeReachedEndsTheTaskWithItsReason) {
    Play play(R"(
        "nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [200, 0]}, {"id": "c", "at": [0, 290]}, {"id": "d", "at": [200, 290]}],
        "roads": [{"from": "a", "to": "b"}, {"from": "c", "to": "d"}],
        "vehicles": [{"id": "cut", "at": [50, -1.75]}, {"id": "lost", "at": [90, -1.75]}, {"id": "off", "at": [50, 45]}],
        "walls": [{"line": [[40, 35], [60, 35], [60, 55], [40, 55], [40, 35]]}])");
    play.order(goTo("cut", {100, 290}));
    play.order(goTo("lost", {100, -900}));
    play.order(goTo("off", {100, 0}));
    play.run(2);
    EXPECT_TRUE(play.reported(Why::TargetUnreachable));
    EXPECT_TRUE(play.reported(Why::TargetOffRoad));
    EXPECT_TRUE(play.reported(Why::NoWayToRoad));
    EXPECT_TRUE(play.holds("cut.tasks.depth == 0 and lost.tasks.depth == 0 and off.tasks.depth == 0"));
}

TEST(Orders, ATeleportedVehicleTakesUpItsErrandFromWhereItLands) {
    Play play(kStraight + kCar);
    play.order(goTo("car", {200, -1.75}));
    play.run(5);
    play.order({.actor = "car", .action = Action::Teleport, .target = Place{{150, -1.75}}});
    EXPECT_NEAR(play.number("car.x"), 150, 0.1);
    EXPECT_TRUE(play.runUntil("car.x > 199 and car.speed == 0", 20));
    EXPECT_THAT(play.watch.faults, testing::IsEmpty());
}

TEST(Orders, AnOrderForWhatIsGoneIsRefusedAndChangesNothing) {
    const std::string two =
        kStraight + R"("vehicles": [{"id": "car", "at": [0, -1.75]}, {"id": "gone", "at": [50, -1.75]}])";
    Play ordered(two);
    Play left(two);
    for (Play* play : {&ordered, &left}) {
        play->order({.actor = "gone", .action = Action::Remove});
    }
    ordered.order({.actor = "gone", .action = Action::Cruise});
    ordered.order({.actor = "car", .action = Action::GoTo, .target = "gone"});
    left.run(secondsOf(2));
    EXPECT_TRUE(ordered.reported(Why::ActorAbsent));
    EXPECT_TRUE(ordered.reported(Why::TargetAbsent));
    EXPECT_EQ(hashOf(ordered.world), hashOf(left.world));
}

TEST(Orders, AVehicleAtTheKerbWaitsForAGapBeforeItPullsOut) {
    Play play(
        kStraight +
        R"("vehicles": [{"id": "car", "at": [0, -4.5]}, {"id": "passer", "at": [-30, -1.75], "speed": 13}],
        "script": [{"actor": "passer", "do": "cruise"}, {"actor": "car", "do": "cruise"}])");
    play.run(1);
    EXPECT_EQ(play.status("car"), "car waits for passer before it pulls out");
    EXPECT_TRUE(play.runUntil("car.x > 40 and car.y > -1.9", 20));
    expectOrderly(play);
}

}  // namespace
}  // namespace backlot::test
