#include "core/base/random.h"
#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

const std::string kYard = R"("ground": [[-150, -100], [150, 100]],
    "nodes": [{"id": "w", "at": [-130, 0]}, {"id": "e", "at": [130, 0]}], "roads": [{"id": "main", "from": "w", "to": "e"}],
    "buildings": [{"outline": [[-20, 20], [20, 20], [20, 40], [-20, 40]]}, {"outline": [[45, 15], [60, 15], [60, 70], [45, 70]]},
                  {"outline": [[-70, -50], [-30, -50], [-30, -30], [-70, -30]]}], )";

double distanceOf(const Play& play, std::string_view name, Vec2 point) {
    return glm::distance(Vec2(play.pose(name)->position), point);
}

/// A wheel that mounts one lifts the body faster than any road does.
void allowForKerbs(Play& play) {
    play.watch = TrafficWatch(*play.assets, 0.03);
}

void expectUnscathed(const Play& play) {
    EXPECT_THAT(play.watch.faults, testing::IsEmpty());
    EXPECT_FALSE(play.reported(Why::StruckLevel));
    EXPECT_FALSE(play.reported(Why::StruckVehicle));
}

TEST(OffRoad, FromAnywhereToAnywhereRoundBuildingsAndParkedCars) {
    const Play empty(kYard + R"("seed": 1)");
    for (std::uint64_t trip = 0; trip < 24; ++trip) {
        Random random(trip, {}, 0, "choose a trip");
        const auto openPoint = [&] {
            while (true) {
                const Vec2 point(random.between(-100, 100), random.between(-70, 80));
                if (std::abs(point.y) > 8 && glm::distance(point, Vec2(-40, 15)) > 10 &&
                    std::ranges::all_of(empty.assets->map.authored.buildings, [&](const Building& one) {
                        return distanceOutside(one.outline, point) > 6;
                    })) {
                    return point;
                }
            }
        };
        const Vec2 from = openPoint();
        const Vec2 to = trip % 4 == 0 ? Vec2(random.between(-90, 90), 1.75) : openPoint();
        const std::string vehicles = fmt::format(
            R"("vehicles": [{{"id": "car", "type": "{}", "at": [{:.1f}, {:.1f}], "heading": {:.0f}}}, {{"type": "bus", "at": [-40, 15]}}])",
            trip % 6 == 5 ? "truck" : "sedan", from.x, from.y, random.between(0, 360));
        SCOPED_TRACE(fmt::format("{} to {:.1f}, {:.1f}", vehicles, to.x, to.y));
        Play play(kYard + vehicles);
        allowForKerbs(play);
        play.order(goTo("car", to));
        EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 150)) << play.status("car");
        EXPECT_LT(distanceOf(play, "car", to), 1.5);
        expectUnscathed(play);
    }
}

TEST(OffRoad, LongVehiclesTakeTheirTailsRoundACorner) {
    for (const char* type : {"van", "semi"}) {
        Play play(fmt::format(
            R"("ground": [[-150, -100], [150, 100]], "vehicles": [{{"id": "car", "type": "{}", "at": [-80, -1.75]}}],
            "nodes": [{{"id": "w", "at": [-130, 0]}}, {{"id": "e", "at": [130, 0]}}], "roads": [{{"from": "w", "to": "e"}}],
            "buildings": [{{"outline": [[-20, 8], [20, 8], [20, 28], [-20, 28]]}}])",
            type));
        play.order(goTo("car", {0, 35}));
        EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 150)) << type << ": " << play.status("car");
        EXPECT_LT(distanceOf(play, "car", {0, 35}), 3) << type;
    }
}

TEST(OffRoad, WithNoRoadAtAllItDrivesStraightAndIsRealMeanwhile) {
    Play play(R"("lod": {"tier": "far"}, "vehicles": [{"id": "car", "at": [0, 0]}])");
    play.order(goTo("car", {30, 10}));
    play.run(2);
    EXPECT_TRUE(play.holds("car.route_owner.state == go_to_straight_line and car.tier == real"));
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0 and car.tier == far", 20));
    EXPECT_LT(distanceOf(play, "car", {30, 10}), 1);
    play.order({.actor = "car", .action = Action::Cruise});
    play.run(1);
    EXPECT_TRUE(play.reported(Why::NoWayToRoad));
}

TEST(OffRoad, ATargetThatIsNowhereOrWalledInEndsTheTaskAtOnce) {
    for (const auto& [target, reason] : {std::pair(Vec2(0, 30), Why::TargetOffRoad),
                                         {Vec2(9000, 0), Why::TargetOffRoad},
                                         {Vec2(100, -60), Why::TargetCutOff}}) {
        Play play(
            kYard +
            R"("walls": [{"line": [[85, -75], [115, -75], [115, -45], [85, -45], [85, -75]]}], "vehicles": [{"id": "car", "at": [-100, -1.75]}])");
        play.order(goTo("car", target));
        EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 0.2)) << play.status("car");
        EXPECT_TRUE(play.reported(reason)) << target.x;
    }
}

TEST(GoTo, WithNoRouteItDrivesAcrossOrIfToldToWanders) {
    const std::string apart = R"(
        "nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [200, 0]}, {"id": "c", "at": [0, 60]}, {"id": "d", "at": [200, 60]}],
        "roads": [{"from": "a", "to": "b"}, {"from": "c", "to": "d"}], "vehicles": [{"id": "car", "at": [50, -1.75]}])";
    Play across(apart);
    Command order = goTo("car", {100, 60});
    across.order(order);
    EXPECT_TRUE(across.runUntil("car.y > 59 and car.tasks.depth == 0", 40));

    Play wandering(apart);
    order.wander = true;
    wandering.order(order);
    EXPECT_FALSE(wandering.runUntil("car.y > 12 or car.tasks.depth == 0", 40));
    EXPECT_TRUE(wandering.reported(Why::WandersInstead));
    EXPECT_GT(wandering.watch.metresDriven, 200);
}

TEST(GoTo, NeverDrivesBackAlongAOneWayRoad) {
    Play play(R"("nodes": [{"id": "w", "at": [-300, 0]}, {"id": "e", "at": [300, 0]}],
        "roads": [{"from": "w", "to": "e", "forward": 2, "backward": 0}], "vehicles": [{"id": "car", "at": [0, -1.75]}])");
    play.order(goTo("car", {-100, -1.75}));
    EXPECT_FALSE(play.runUntil("car.x < -5", 40));
    EXPECT_TRUE(play.reported(Why::TargetUnreachable));
}

TEST(GoTo, PlansAgainOnlyWhenItsTargetHasMovedAndEndsIfThatGoes) {
    Play play(crossroads("uncontrolled") +
              R"("vehicles": [{"id": "car", "at": [-280, -1.75]}, {"id": "quarry", "at": [-40, -1.75]}])");
    play.order({.actor = "car", .action = Action::GoTo, .target = "quarry"});
    play.run(5);
    EXPECT_EQ(play.eventsFor(Why::FoundRoute).size(), 1);
    play.order(goTo("quarry", {1.75, 200}));
    EXPECT_TRUE(play.runUntil("car.y > 190 and car.tasks.depth == 0", 70)) << play.status("car");
    EXPECT_THAT(play.eventsFor(Why::TargetMoved).size(), testing::AllOf(testing::Gt(1), testing::Lt(40)));
    expectOrderly(play);

    play.step(std::array{goTo("quarry", {1.75, 280}),
                         Command{.actor = "car", .action = Action::GoTo, .target = "quarry"}});
    play.order({.actor = "quarry", .action = Action::Remove});
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 1));
    EXPECT_TRUE(play.reported(Why::TargetAbsent));
}

TEST(GoTo, AClosedRoadIsDrivenRoundOrWaitedForAndThenGivenUp) {
    const std::string block = R"(
        "nodes": [{"id": "w", "at": [-150, 0]}, {"id": "a", "at": [0, 0]}, {"id": "b", "at": [100, 0]}, {"id": "e", "at": [200, 0]}],
        "roads": [{"from": "w", "to": "a"}, {"id": "direct", "from": "a", "to": "b"}, {"id": "last", "from": "b", "to": "e"},
                  {"from": "a", "to": "b", "via": [[10, 60], [90, 60]]}], "vehicles": [{"id": "car", "at": [-100, -1.75]}])";
    Play round(block);
    round.order(goTo("car", {160, -1.75}));
    round.run(4);
    round.order({.action = Action::CloseRoad, .road = "direct"});
    EXPECT_TRUE(round.runUntil("car.y > 50", 30));
    EXPECT_TRUE(round.runUntil("car.x > 159", 40));
    EXPECT_TRUE(round.reported(Why::RoadClosed));
    expectOrderly(round);

    Play shut(block);
    shut.step(std::array{Command{.action = Action::CloseRoad, .road = "last"}, goTo("car", {160, -1.75})});
    EXPECT_TRUE(shut.runUntil("car.route_owner.state == wait_before_moving_again", 1));
    EXPECT_TRUE(shut.runUntil("car.tasks.depth == 0", 30));
    EXPECT_TRUE(shut.reported(Why::TargetUnreachable));
    shut.order({.action = Action::CloseRoad, .road = "nowhere"});
    EXPECT_TRUE(shut.reported(Why::NoSuchRoad));
}

TEST(ThreePointTurn, ACarTurnsBetweenTheKerbsAndABusAllowsItselfThePavement) {
    for (const std::string type : {"sedan", "bus"}) {
        SCOPED_TRACE(type);
        Play play(fmt::format(
            R"("nodes": [{{"id": "w", "at": [-200, 0]}}, {{"id": "e", "at": [100, 0], "edge": true}}], "roads": [{{"from": "w", "to": "e"}}],
            "vehicles": [{{"id": "car", "type": "{}", "at": [0, -1.75]}}])",
            type));
        allowForKerbs(play);
        play.order(goTo("car", {-100, 1.75}));
        EXPECT_EQ(play.runUntil("car.y > 3 or car.y < -3 or car.x < -99", 120) && play.number("car.x") < -99,
                  type == "sedan");
        EXPECT_TRUE(play.runUntil("car.x < -99", 120)) << play.status("car");
        EXPECT_TRUE(play.reported(Why::FacesAway) && play.reported(Why::OutOfRoom));
        EXPECT_EQ(play.reported(Why::UsesPavement), type == "bus");
        expectUnscathed(play);
    }
}

TEST(ThreePointTurn, ItWaitsForTrafficBeforeItCrossesTheRoad) {
    for (std::uint64_t seed = 0; seed < 4; ++seed) {
        SCOPED_TRACE(seed);
        Play play(fmt::format(
            R"("seed": {}, "traffic": {{"count": 8}}, "vehicles": [{{"id": "car", "at": [0, -1.75]}}],
            "nodes": [{{"id": "w", "at": [-300, 0], "edge": true}}, {{"id": "e", "at": [300, 0], "edge": true}}], "roads": [{{"from": "w", "to": "e"}}])",
            seed));
        play.run(5);
        play.order(goTo("car", {-100, 1.75}));
        EXPECT_TRUE(play.runUntil("car.x < -99", 120)) << play.status("car");
        expectUnscathed(play);
    }
}

TEST(ThreePointTurn, ACarThatIsPennedInGivesUpWithItsReason) {
    Play play(
        R"("vehicles": [{"id": "car", "at": [0, 0]}, {"at": [5, 0]}, {"at": [-5, 0]}, {"at": [0, 2.3]}, {"at": [0, -2.3]}])");
    play.order(goTo("car", {30, 10}));
    EXPECT_TRUE(play.runUntil("car.tasks.depth == 0", 120)) << play.status("car");
    EXPECT_FALSE(play.reported(Why::Arrived));
    EXPECT_TRUE(play.reported(Why::CannotTurn));
    expectUnscathed(play);
}

TEST(TimedAction, EachDoesWhatItSaysOnABodyAndThenTheOrderResumes) {
    const std::pair<Action, const char*> actions[] = {
        {Action::Wait, "car.speed < 4 and car.controls.brake < 0.5"},
        {Action::Brake, "car.speed < 0.1 and car.timed_action.replicated == true"},
        {Action::Reverse, "car.speed < -0.5"},
        {Action::Turn, "car.heading > 45 and car.heading < 270"},
        {Action::Forward, "car.speed > 7.5"},
        {Action::HandbrakeTurn, "car.controls.handbrake == true and car.heading > 10 and car.heading < 270"},
        {Action::HandbrakeStraight, "car.controls.handbrake == true and car.speed < 2"}};
    for (const auto& [action, effect] : actions) {
        SCOPED_TRACE(keyOf(action));
        Play play(kStraight +
                  R"("lod": {"tier": "dummy"}, "vehicles": [{"id": "car", "at": [-200, -1.75], "speed": 6}],
            "script": [{"actor": "car", "do": "go_to", "target": [0, -1.75], "speed": 6}])");
        play.run(1);
        play.order({.actor = "car", .action = action, .seconds = 3});
        EXPECT_TRUE(play.runUntil(effect, 2.95));
        EXPECT_TRUE(play.holds(
            "car.tier == real and car.lod.pin == timed_action and car.speed_chain.stood_for == 0"));
        EXPECT_EQ(play.holds("car.timed_action.replicated == true"), action == Action::Brake);
        EXPECT_TRUE(play.runUntil("car.tasks.root == go_to", 3.1));
        EXPECT_NEAR(play.seconds(), 4.05, 0.1);
        EXPECT_TRUE(play.runUntil("car.x > -1 and car.tier == dummy", 90)) << play.status("car");
    }
}

TEST(Streaming, TrafficPausesOutsideJunctionsAndGoesOnOnceItsRoadsLoad) {
    Play play(crossroads("uncontrolled") +
              R"("traffic": {"count": 20}, "streaming": {"region_size": 100, "delay": 3})");
    play.run(10);
    play.order({.action = Action::UnloadRegion, .target = Place{{50, 50}}});
    play.run(120);
    EXPECT_TRUE(play.reported(Why::RegionUnloaded));
    for (const Vehicle& vehicle : play.world.vehicles) {
        const std::string name = play.assets->nameOf(vehicle.id);
        EXPECT_FALSE(vehicle.speed < 0.1F && glm::length(vehicle.position) < 5) << play.status(name);
        EXPECT_FALSE(vehicle.speed > 1 && Bounds({{5, 0}, {95, 95}}).contains(Vec2(vehicle.position)))
            << play.status(name);
    }
    play.order({.action = Action::LoadRegion, .target = Place{{50, 50}}});
    const double before = play.watch.metresDriven;
    const std::size_t resumed = play.eventsFor(Why::RegionLoaded).size();
    play.run(2.9);
    EXPECT_EQ(play.eventsFor(Why::RegionLoaded).size(), resumed);
    play.run(60);
    EXPECT_GT(play.watch.metresDriven - before, 20 * 200);
    expectOrderly(play);
}

}  // namespace
}  // namespace backlot::test
