#include "core/base/random.h"
#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

const std::string kTwoLanes = R"(
    "nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [500, 0]}],
    "roads": [{"from": "w", "to": "e", "forward": 2, "backward": 0}], )";

TEST(LaneChange, AGoalInTheNextLaneIsReachedWithTheIndicatorOn) {
    Play play(kTwoLanes + R"("vehicles": [{"id": "car", "at": [-250, -1.75]}])");
    play.order(goTo("car", {-100, 1.75}));
    ASSERT_TRUE(play.runUntil("car.route.sidestep == change and car.y > -1", 15));
    EXPECT_TRUE(play.holds("car.route.indicator == left and car.reservations.lane_for > 0"));
    ASSERT_TRUE(play.runUntil("car.tasks.depth == 0", 30));
    EXPECT_NEAR(play.number("car.y"), 1.75, 0.15);
    EXPECT_EQ(play.eventsFor(Why::ChangesForRoute).size(), 1);
    expectOrderly(play);
}

TEST(LaneChange, AVehicleThatAppearsInItsWayIsDrivenRound) {
    for (const double ahead : {13.0, 16.0, 20.0, 30.0}) {
        Play play(kTwoLanes +
                  R"("vehicles": [{"id": "car", "at": [-250, -1.75]}, {"id": "van", "at": [400, 1.75]}])");
        play.order({.actor = "car", .action = Action::GoTo, .target = Place{{-100, 1.75}}, .speed = 6});
        ASSERT_TRUE(play.runUntil("car.route.sidestep == change and car.y > -1.5", 30));
        play.order({.actor = "van",
                    .action = Action::Teleport,
                    .target = Place{{play.number("car.x") + ahead, 1.75}}});
        EXPECT_TRUE(play.runUntil("car.x > -101", 90)) << ahead << ": " << play.status("car");
        EXPECT_THAT(play.watch.faults, testing::IsEmpty());
    }
}

TEST(LaneChange, AFasterCarPassesAndComesBackForItsGoalWithoutWeaving) {
    Play play(
        kTwoLanes +
        R"("vehicles": [{"id": "car", "at": [-280, -1.75]}, {"id": "slow", "type": "truck", "at": [-220, -1.75]}],
        "script": [{"actor": "slow", "do": "cruise", "speed": 5}])");
    play.order(goTo("car", {400, -1.75}));
    ASSERT_TRUE(play.runUntil("car.x > 399", 70));
    EXPECT_NEAR(play.number("car.y"), -1.75, 0.15);
    EXPECT_EQ(play.eventsFor(Why::ChangesToPass).size() + play.eventsFor(Why::ChangesForRoute).size(), 2);
    expectOrderly(play);
}

TEST(LaneChange, AQueueLeavesAGapForOneWhoseLaneIsBlocked) {
    Play play(kTwoLanes + R"("lod": {"tier": "dummy"}, "vehicles": [{"id": "car", "at": [-20, -1.75]}, )" +
              column("other", 25, {-15, 1.75}, {-7, 0}, 0) + R"(, {"id": "parked", "at": [0, -1.75]}])");
    std::vector<Command> orders;
    for (const VehicleSetup& one : std::span(play.assets->setup.vehicles).first(26)) {
        orders.push_back({.actor = one.id, .action = Action::Cruise, .speed = 3});
    }
    play.step(orders);
    EXPECT_TRUE(play.runUntil("car.x > 10", 40)) << play.status("car");
    EXPECT_LT(play.number("other24.x"), -20);
    expectOrderly(play);
}

TEST(Overtaking, EveryTypePassesEveryOtherInEveryTierWithoutTouching) {
    for (const char* tier : {"real", "dummy", "far"}) {
        for (const char* type : {"sedan", "van", "truck", "bus", "semi"}) {
            for (const auto& [parked, y] :
                 {std::pair("sedan", -1.75), std::pair("bus", -2.0), std::pair("coupe", -3.4)}) {
                SCOPED_TRACE(fmt::format("{} {} past {}", tier, type, parked));
                Play play(kStraight + fmt::format(R"("lod": {{"tier": "{}"}},
                    "vehicles": [{{"id": "mover", "type": "{}", "at": [-45, -1.75]}}, {{"id": "parked", "type": "{}", "at": [0, {}]}}])",
                                                  tier, type, parked, y));
                play.order(goTo("mover", {120, -1.75}));
                EXPECT_TRUE(play.runUntil("mover.x > 100", 45)) << play.status("mover");
                EXPECT_NEAR(play.number("mover.y"), -1.75, 0.2);
                EXPECT_FALSE(play.reported(Why::StruckVehicle));
                expectOrderly(play);
            }
        }
    }
}

TEST(Overtaking, TrafficBothWaysGetsPastParkedCarsAtRandomPlaces) {
    for (std::uint64_t seed = 0; seed < 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, {}, 0, "park cars");
        Play play(fmt::format(R"("seed": {}, "drive_on": "{}", "traffic": {{"count": 12}},
            "nodes": [{{"id": "w", "at": [-400, 0], "edge": true}}, {{"id": "e", "at": [400, 0], "edge": true}}], "roads": [{{"from": "w", "to": "e"}}],
            "vehicles": [{{"at": [{}, {}]}}, {{"type": "van", "at": [{}, {}]}}, {{"type": "truck", "at": [{}, {}]}}])",
                              seed, seed % 2 == 0 ? "right" : "left", random.between(-200, -150),
                              random.between(-3, -1.5), random.between(-20, 20), random.between(1.5, 3),
                              random.between(150, 200), random.between(-3, -1.5)));
        play.run(300);
        EXPECT_GT(play.world.driving.ambientSerial, 30);
        EXPECT_FALSE(play.reported(Why::StruckVehicle));
        expectOrderly(play);
    }
}

TEST(Overtaking, ASlowVehicleIsPassedButNeverThePolice) {
    for (const std::string type : {"van", "police"}) {
        Play play(
            kStraight +
            fmt::format(
                R"("vehicles": [{{"id": "car", "at": [-280, -1.75]}}, {{"id": "slow", "type": "{}", "at": [-250, -1.75]}}],
            "script": [{{"actor": "slow", "do": "cruise", "speed": 4}}, {{"actor": "car", "do": "cruise"}}])",
                type));
        EXPECT_EQ(play.runUntil("car.x > slow.x and car.route.sidestep == none", 40), type == "van")
            << play.status("car");
        EXPECT_EQ(play.holds("car.avoidance.limiter_reason == keeps_back"), type == "police");
        EXPECT_NEAR(play.number("slow.speed"), 4, 0.2);
        expectOrderly(play);
    }
}

TEST(Overtaking, OneThatHasOnlyStoppedIsGivenAMomentAndAWreckIsPassedSlowly) {
    const std::string cars =
        R"("vehicles": [{"id": "car", "at": [-100, -1.75], "speed": 13}, {"id": "other", "at": [0, -1.75]}])";
    const auto speedPast = [](Play& play) {
        play.order({.actor = "car", .action = Action::Cruise});
        EXPECT_TRUE(play.runUntil("car.x > other.x", 60)) << play.status("car");
        return play.number("car.speed");
    };
    Play parked(kStraight + cars);
    EXPECT_GT(speedPast(parked), 7);
    EXPECT_LT(parked.seconds(), 12);

    Play stopped(kStraight + cars);
    stopped.order({.actor = "other", .action = Action::Stop});
    speedPast(stopped);
    EXPECT_GT(stopped.seconds(), 17);

    Play wrecked(kStraight + cars);
    wrecked.world.vehicles[1].damaged = true;
    EXPECT_LT(speedPast(wrecked), 4.2);
}

TEST(Overtaking, WhereItCannotPassItSaysWhy) {
    Play play(
        R"("nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [300, 0]}], "roads": [{"from": "w", "to": "e", "backward": 0}],
        "vehicles": [{"id": "car", "at": [-50, 0]}, {"id": "parked", "at": [0, 0]}])");
    play.order(goTo("car", {100, 0}));
    play.run(30);
    EXPECT_THAT(play.status("car"), HasSubstr("behind parked, and has no room beside parked"));
}

TEST(Overtaking, AWallAcrossTheRoadIsDrivenRoundOrEndsTheTask) {
    for (const bool wayRound : {true, false}) {
        Play play(fmt::format(R"(
            "nodes": [{{"id": "w", "at": [-150, 0]}}, {{"id": "a", "at": [0, 0]}}, {{"id": "b", "at": [150, 0]}}, {{"id": "e", "at": [250, 0]}}],
            "roads": [{{"from": "w", "to": "a"}}, {{"from": "a", "to": "b"}}, {{"from": "b", "to": "e"}}{}],
            "walls": [{{"line": [[70, -6], [70, 6]]}}], "vehicles": [{{"id": "car", "at": [-50, -1.75]}}])",
                              wayRound ? R"(, {"from": "a", "to": "b", "via": [[10, 60], [140, 60]]})" : ""));
        play.order(goTo("car", {200, -1.75}));
        EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 150)) << play.status("car");
        EXPECT_EQ(play.reported(Why::Arrived), wayRound);
        EXPECT_TRUE(play.reported(Why::TooNarrowToPass));
        EXPECT_FALSE(play.reported(Why::StruckLevel));
    }
}

TEST(Overtaking, ATargetJustBeyondAParkedCarEndsTheTaskWithItsReason) {
    Play play(kStraight +
              R"("vehicles": [{"id": "car", "at": [-50, -1.75]}, {"id": "parked", "at": [0, -1.75]}])");
    play.order(goTo("car", {7, -1.75}));
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 40));
    EXPECT_TRUE(play.reported(Why::NoRoomAtTarget));
}

TEST(Overtaking, ATargetAFewLengthsBeyondAParkedCarIsReached) {
    for (const double x : {14.0, 17.0, 20.0, 25.0, 30.0}) {
        Play play(kStraight +
                  R"("vehicles": [{"id": "car", "at": [-50, -1.75]}, {"id": "parked", "at": [0, -1.75]}])");
        play.order(goTo("car", {x, -1.75}));
        ASSERT_TRUE(play.runUntil("car.tasks.depth == 0", 60)) << x << ": " << play.status("car");
        EXPECT_NEAR(play.number("car.x"), x, 1);
        EXPECT_NEAR(play.number("car.y"), -1.75, 1);
        EXPECT_THAT(play.watch.faults, testing::IsEmpty());
    }
}

TEST(Temperament, AnAggressiveDriverTailgatesAndEveryoneKeepsBackFromThePlayer) {
    const auto gapOf = [](double aggression, std::string_view player) {
        Play play(kStraight +
                  fmt::format(R"("peds": [{{"id": "hero"}}, {{"id": "other", "at": [0, 30]}}], "player": "{}",
            "vehicles": [{{"id": "car", "at": [-280, -1.75], "aggression": {}}}, {{"id": "lead", "at": [-260, -1.75], "driver": "hero"}}],
            "script": [{{"actor": "lead", "do": "cruise", "speed": 12}}, {{"actor": "car", "do": "cruise"}}])",
                              player, aggression));
        play.run(35);
        return play.number("lead.x") - play.number("car.x");
    };
    const double usual = gapOf(0.5, "other");
    EXPECT_LT(gapOf(0.9, "other"), usual - 5);
    EXPECT_GT(gapOf(0.9, "hero"), usual + 5);
}

}  // namespace
}  // namespace backlot::test
