#include "tests/boarding/yard.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace backlot::test {
namespace {

using testing::HasSubstr;

/// Gives the orders, and runs until nothing is left to do.
void carryOut(Play& play, const std::vector<Command>& orders, double seconds) {
    PedWatch watch(*play.assets);
    for (Frame left = frameAt(seconds); left > 0 && (left == frameAt(seconds) || !isAtRest(play.world));
         --left) {
        const auto first = std::ssize(play.events);
        play.step(left == frameAt(seconds) ? std::span(orders) : std::span<const Command>());
        ASSERT_EQ(watch.see(play.world, std::span(play.events).subspan(first)), "");
    }
    ASSERT_TRUE(isAtRest(play.world)) << statusOf(*play.assets, play.world, play.world.people.peds[0].id);
}

TEST(Layouts, LetAPedIntoAndOutOfEverySeatOfEveryType) {
    for (const VehicleType& type : setupWith("").vehicleTypes) {
        if (type.towed || !type.hasWheels()) {
            continue;
        }
        Play play = besideCar(fmt::format(R"(, "type": "{}")", type.name));
        EXPECT_GE(type.layout.seatCount(), 2) << type.name;
        for (int seat = 0; seat < type.layout.seatCount(); ++seat) {
            SCOPED_TRACE(fmt::format("{} seat {}", type.name, seat));
            carryOut(play, {enter("ann", seat)}, 40);
            EXPECT_EQ(play.number("ann.seat"), seat);
            carryOut(play, {told("ann", Action::Exit)}, 20);
            EXPECT_TRUE(pedIn(play, "ann").isOnFoot());
        }
    }
}

TEST(Layouts, PutTheDriverOnTheSideAwayFromTheKerb) {
    EXPECT_GT(besideCar(R"(, "driver": "ann")").number("ann.y"), -1.75);
    EXPECT_LT(besideCar(R"(, "driver": "ann")", R"(, "drive_on": "left")").number("ann.y"), -1.75);
}

TEST(DoorApproach, IsADirectLineAPointRouteOrANavMeshPath) {
    Play direct = besideCar();
    direct.order(enter("ann", 1));
    EXPECT_TRUE(direct.holds("ann.door_approach.state == direct"));
    Play round = besideCar();
    carryOut(round, {enter("ann", 0)}, 15);
    EXPECT_TRUE(round.reported(Why::WalksRound) && round.holds("ann.door_choice.door == front_left"));
    Play fenced =
        besideCar("", R"(, "buildings": [{"outline": [[-9, -6.5], [9, -6.5], [9, -6], [-9, -6]]}])");
    carryOut(fenced, {sent("ann", Action::Teleport, {0, -8}), enter("ann", 1)}, 30);
    EXPECT_TRUE(fenced.reported(Why::WalksByNavMesh) && fenced.holds("ann.seat == 1"));
}

TEST(DoorApproach, JudgesThatNoWayLeadsIntoAClosedYard) {
    for (const double y : {-6.0, 25.0}) {
        Play play(onStreet(fmt::format(
            R"("peds": [{{"id": "ann", "at": [0, {}]}}], "vehicles": [{{"id": "car", "at": [0, -14]}}],
            "buildings": [{{"outline": [[-6, -9], [6, -9], [6, -10], [-6, -10]]}}, {{"outline": [[-6, -18], [6, -18], [6, -19], [-6, -19]]}},
                          {{"outline": [[-6, -9], [-5, -9], [-5, -19], [-6, -19]]}}, {{"outline": [[6, -9], [5, -9], [5, -19], [6, -19]]}}])",
            y)));
        carryOut(play, {enter("ann", 0)}, 60);
        EXPECT_TRUE(play.holds(
            "ann.intent.state == rejected and ann.door_choice.front_left_reason == door_out_of_reach"))
            << play.status("ann");
    }
}

TEST(Enter, MeasuresTheClearanceOfEachDoorAndGoesThroughAnotherSeat) {
    Play play = besideWall();
    play.order(enter("ann", 1));
    EXPECT_NEAR(play.number("ann.door_choice.front_right_clearance"), 0.3, 0.01);
    EXPECT_TRUE(play.holds("car.reservations.seat_1 == ann and car.reservations.seat_0 == ann and "
                           "car.reservations.seat_0_in_passing == true"));
    carryOut(play, {}, 15);
    EXPECT_TRUE(play.holds("ann.seat == 1"));

    Play shut = besideWall("", true);
    carryOut(shut, {enter("ann", 1)}, 1);
    EXPECT_THAT(shut.status("ann"), HasSubstr("no door that leads there can be used"));
}

TEST(Enter, FindsADoorBlockedByAParkedVehicleAndOpensOneOnlyAsFarAsThereIsRoom) {
    Play play(
        onStreet(R"("peds": [{"id": "ann", "at": [-6, -12]}], "vehicles": [{"id": "car", "at": [0, -12]},
        {"id": "near", "at": [0, -14.2]}, {"id": "further", "at": [0, -9.4]}])"));
    play.order(enter("ann", 1));
    EXPECT_TRUE(play.holds("ann.door_choice.front_right_other == near"));
    ASSERT_TRUE(play.runUntil("car.doors.front_left == open", 15)) << play.status("ann");
    EXPECT_LT(std::sin(toRadians(play.number("car.doors.front_left_angle"))) * 1.05, 0.8);
    carryOut(play, {}, 10);
    EXPECT_TRUE(play.holds("ann.seat == 1"));
}

TEST(Enter, TriesAnotherDoorWhenOneIsLockedAndGivesUpWhenAllAre) {
    Play play = besideCar();
    carryOut(play, {{.actor = "car", .action = Action::Lock, .door = DoorPlace::FrontRight}, enter("ann", 1)},
             20);
    EXPECT_TRUE(play.holds("ann.seat == 1 and ann.door_choice.front_right_reason == door_is_locked"));
    carryOut(play, {told("car", Action::Lock), enter("bob", 3)}, 10);
    EXPECT_EQ(play.status("bob"), "bob cannot get into car: it is locked");
    carryOut(play, {told("ann", Action::Exit)}, 5);
    EXPECT_TRUE(pedIn(play, "ann").isOnFoot());
}

TEST(Enter, WaitsForAnOccupantWhoLeavesAndNotForEverForOneWhoStays) {
    Play play = besideCar(R"(, "passengers": ["bob"])");
    carryOut(play, {enter("ann", 1)}, 16);
    EXPECT_EQ(play.status("ann"), "ann cannot have seat 1: bob sits in it");
    play.order(enter("ann", 1));
    ASSERT_TRUE(play.runUntil("ann.enter.state == wait_for_occupant and car.reservations.seat_1 == ann", 5));
    carryOut(play, {told("bob", Action::Exit)}, 12);
    EXPECT_TRUE(play.holds("ann.seat == 1") && play.reported(Why::LeavesDoorOpen));
}

TEST(Enter, TakesOverAnAmbientCarFromItsDriverAndDrivesOn) {
    Play play(onStreet(
        R"("peds": [{"id": "ann", "at": [0, -5]}], "traffic": {"count": 1}, "lod": {"tier": "far"})"));
    play.order(told("traffic#0", Action::Stop));
    ASSERT_TRUE(play.runUntil("traffic#0.stop.state == hold", 20));
    EXPECT_TRUE(play.holds("traffic#0.seats.driver == token") && !play.pose("traffic#0#driver"));
    carryOut(play,
             {sent("ann", Action::Teleport, {play.number("traffic#0.x"), -5}),
              {.actor = "ann", .action = Action::Enter, .vehicle = "traffic#0", .force = true}},
             40);
    EXPECT_TRUE(
        play.holds("ann.seat == 0 and traffic#0#driver.kind == ped and not traffic#0#driver.seat >= 0"));
    play.order(told("traffic#0", Action::Cruise));
    EXPECT_TRUE(play.runUntil("ann.speed > 5 and ann.occupancy.fake == true", 10));
}

TEST(Enter, GrabsTheDoorOfACarThatMovesOffAndGoesOnIfItStopsAgain) {
    for (const bool stops : {false, true}) {
        Play play = besideCar(R"(, "driver": "bob")");
        play.order(enter("ann", 1));
        ASSERT_TRUE(play.runUntil("ann.open_door.state == pull", 5));
        play.order(told("car", Action::Cruise));
        ASSERT_TRUE(play.runUntil("ann.enter.state == grab_door", 1));
        carryOut(play, stops ? std::vector{told("car", Action::Stop)} : std::vector<Command>(), 8);
        EXPECT_TRUE(play.holds(stops ? "ann.seat == 1" : "ann.intent.reason == lets_go"))
            << play.status("ann");
    }
}

TEST(Enter, WaitsForAVehicleThatIsOnItsWay) {
    Play play = besideCar(R"(, "driver": "bob")");
    carryOut(
        play,
        {sent("ann", Action::Teleport, {50, -4.5}), sent("car", Action::GoTo, {48, -1.75}), enter("ann", 3)},
        30);
    EXPECT_TRUE(play.holds("ann.seat == 3 and car.x > 47"));
}

TEST(Enter, KeepsAWaitingOrderFromMovingTheCarUntilItsDriversDoorIsShut) {
    Play play = besideCar(R"(, "driver": "bob")");
    carryOut(play, {told("bob", Action::Exit)}, 5);
    play.step(std::array{told("car", Action::Cruise), enter("ann", 0)});
    EXPECT_FALSE(play.runUntil("car.speed > 0.1 and car.doors.open > 0", 15));
    EXPECT_TRUE(play.holds("ann.seat == 0 and car.speed > 3"));
}

TEST(Exit, WaitsForTheVehicleToStopAndADriverStopsIt) {
    Play play = besideCar(R"(, "driver": "ann", "passengers": ["bob"])");
    play.order(told("car", Action::Cruise));
    play.run(3);
    play.order(told("bob", Action::Exit));
    EXPECT_FALSE(play.runUntil("car.doors.open > 0", 3));
    EXPECT_THAT(play.status("bob"), HasSubstr("waits for car to stop"));
    carryOut(play, {told("ann", Action::Exit)}, 15);
    EXPECT_TRUE(play.holds("car.seats.occupied == 0 and car.speed < 0.01 and ann.y > -1 and bob.y < -2.5"));
    EXPECT_EQ(play.status("car"), "car takes no controls: it has no driver");
}

TEST(Exit, ShufflesAcrossWhenItsDoorIsBlockedAndRefusesByNameWhenAllAre) {
    Play play = besideWall(R"(, "type": "truck", "driver": "ann", "passengers": ["bob"])");
    carryOut(play, {told("bob", Action::Exit)}, 1);
    EXPECT_TRUE(play.holds("bob.intent.reason == all_doors_blocked and bob.door_choice.front_left_reason == "
                           "door_leads_nowhere"));
    carryOut(play, {told("bob", Action::Exit), told("ann", Action::Exit)}, 12);
    EXPECT_TRUE(play.holds("car.seats.occupied == 0 and bob.y > -11") && play.reported(Why::ShufflesAcross));
}

TEST(Exit, EmptiesAFullBusOneAtATime) {
    std::string peds = R"({"id": "p1"})";
    std::string names = R"("p1")";
    std::vector<Command> orders{told("p1", Action::Exit)};
    for (int i = 2; i < 30; ++i) {
        peds += fmt::format(R"(, {{"id": "p{}"}})", i);
        names += fmt::format(R"(, "p{}")", i);
        orders.push_back(told(fmt::format("p{}", i), Action::Exit));
    }
    Play play(onStreet(fmt::format(
        R"("peds": [{}], "vehicles": [{{"id": "bus", "type": "bus", "at": [0, -1.75], "passengers": [{}]}}])",
        peds, names)));
    carryOut(play, orders, 70);
    EXPECT_TRUE(play.holds("bus.seats.occupied == 0"));
}

TEST(Occupants, SwapBetweenRealAndFakeWithTheTierAndTheControlsKeepTheirOwner) {
    Play play = besideCar(R"(, "passengers": ["ann"])");
    play.order(told("car", Action::Cruise));
    EXPECT_TRUE(
        play.holds("car.seats.driver == ped and ann.occupancy.fake == false and car#driver.seat == 0"));
    const double serial = play.number("car.authority.serial");
    ASSERT_TRUE(play.runUntil("car.tier == dummy", 20));
    EXPECT_TRUE(play.holds("car.seats.driver == token and ann.occupancy.fake == true and ann.seat == 1"));
    EXPECT_NEAR(play.number("ann.x"), play.number("car.x"), 0.5);
    play.order(told("ann", Action::Shuffle, 2));
    EXPECT_TRUE(play.holds("car.tier == real and ann.occupancy.fake == false"));
    EXPECT_EQ(play.number("car.authority.serial"), serial);
    EXPECT_TRUE(play.runUntil("ann.seat == 2 and car.tier == dummy", 5));
}

TEST(Occupants, OfARemovedVehicleAreLeftOnFootButItsMadeDriverGoesWithIt) {
    Play play = besideCar(R"(, "passengers": ["ann"])");
    carryOut(play, {told("car", Action::Cruise), told("car", Action::Remove)}, 1);
    EXPECT_EQ(play.status("ann"), "ann is left on foot, as car is gone");
    EXPECT_FALSE(play.pose("car#driver"));
}

TEST(Walking, KeepsToThePavementCrossesAtTheCrossingAndGoesRoundBuildings) {
    Play play(
        R"("nodes": [{"id": "c", "at": [0, 0], "control": "signal"}, {"id": "w", "at": [-80, 0]}, {"id": "e", "at": [80, 0]},
                           {"id": "n", "at": [0, 80]}, {"id": "s", "at": [0, -80]}],
        "roads": [{"from": "w", "to": "c", "forward": 2, "backward": 2}, {"from": "c", "to": "e", "forward": 2, "backward": 2},
                  {"from": "s", "to": "c"}, {"from": "c", "to": "n"}],
        "buildings": [{"outline": [[-30, 11], [-8, 11], [-8, 20], [-30, 20]]}], "peds": [{"id": "ann", "at": [-22, -8]}])");
    play.order(sent("ann", Action::WalkTo, {-20, 24}));
    ASSERT_TRUE(play.runUntil("ann.y > 0", 30));
    EXPECT_GT(play.number("ann.x"), -14);
    carryOut(play, {}, 40);
    EXPECT_TRUE(play.holds("ann.tasks.reason == reached_goal and ann.y > 23.9"));
}

constexpr const char* kLinkedYard =
    R"("ground": [[-30, -30], [30, 30]], "peds": [{"id": "ann", "at": [-8, 3]}],
    "walls": [{"line": [[0, -30], [0, 30]]}, {"line": [[6, -30], [6, 30]]}], "vehicles": [{"id": "car", "at": [15, 0]}],
    "nav_links": [{"from": [-2, 0], "to": [2, 0]}, {"from": [4, 0], "to": [8, 0]}])";

TEST(Walking, CrossesLinksToAGoalOrADoorWithNoJump) {
    for (const Command& order : {sent("ann", Action::WalkTo, {12, 5}), enter("ann", 0)}) {
        Play play(kLinkedYard);
        play.order(order);
        while (!isAtRest(play.world) && play.seconds() < 40) {
            const Vec3 before = play.pose("ann")->position;
            play.step();
            ASSERT_LT(glm::distance(before, play.pose("ann")->position), 0.15) << play.seconds();
        }
        EXPECT_TRUE(play.holds("ann.tasks.reason == reached_goal or ann.seat == 0"));
        EXPECT_EQ(play.eventsFor(Why::CrossesLink).size(), 2);
    }
}

TEST(Walking, FinishesALinkBeforeItHeedsANewOrder) {
    Play play(kLinkedYard);
    play.order(sent("ann", Action::WalkTo, {12, 5}));
    ASSERT_TRUE(play.runUntil("ann.x > -1", 10));
    EXPECT_THAT(play.status("ann"), testing::HasSubstr("crosses a navmesh link"));
    play.order({.actor = "ann", .action = Action::Cancel});
    play.order(sent("ann", Action::WalkTo, {-8, 3}));
    EXPECT_TRUE(play.runUntil("ann.x > 1.9", 3));
    EXPECT_TRUE(play.runUntil("ann.tasks.reason == reached_goal and ann.x < -7", 15));
}

TEST(Walking, APedThatIsPushedOffItsPathFindsItsWayRoundAWall) {
    for (const Command& order : {sent("ann", Action::WalkTo, {9, 0}), enter("ann", 0)}) {
        Play play(
            R"("ground": [[-30, -30], [30, 30]], "vehicles": [{"id": "car", "at": [11, 0], "heading": 90}],
            "buildings": [{"outline": [[2, -4], [2.5, -4], [2.5, 4], [2, 4]]}], "peds": [{"id": "ann", "at": [4, 0]}])");
        play.order(order);
        ASSERT_TRUE(play.runUntil("ann.x > 4.5", 2));
        pedIn(play, "ann").position.x = 1;
        EXPECT_TRUE(play.runUntil(order.action == Action::Enter ? "ann.seat == 0" : "ann.x > 8.9", 25));
    }
}

TEST(Walking, TwoWhoMakeForOneCornerFromEitherSideBothGetRoundIt) {
    for (const char* obstacle : {R"("vehicles": [{"id": "car", "at": [-2.25, -0.9]}])",
                                 R"("buildings": [{"outline": [[-6, -6], [0, -6], [0, 0], [-6, 0]]}])"}) {
        Play play(fmt::format(R"("ground": [[-15, -15], [15, 15]], {},
            "peds": [{{"id": "ann", "at": [-3, 5]}}, {{"id": "bob", "at": [5, -3]}}])",
                              obstacle));
        for (int i = 0; i < 20; ++i) {
            const Vec2 north(-3, 0.5 + 0.15 * (i % 4));
            const Vec2 east(0.55, -2.2 - 0.08 * i);
            play.step(std::vector{sent("ann", Action::Teleport, north), sent("bob", Action::Teleport, east)});
            play.step(std::vector{sent("ann", Action::WalkTo, east), sent("bob", Action::WalkTo, north)});
            ASSERT_TRUE(play.runUntil("ann.y < -2 and bob.x < -2.8", 12)) << obstacle << i;
        }
    }
}

TEST(Walking, PedsWhoMeetPassWithoutOverlapping) {
    std::string peds;
    std::vector<Command> orders;
    for (int i = 0; i < 12; ++i) {
        const Vec2 spoke = directionOf(30.0 * i) * 7.0;
        peds += fmt::format(R"({}{{"id": "p{}", "at": [{}, {}]}})", i > 0 ? ", " : "", i, spoke.x, spoke.y);
        orders.push_back(sent(fmt::format("p{}", i), Action::WalkTo, -spoke));
    }
    Play play(R"("ground": [[-20, -20], [20, 20]], "peds": [)" + peds + "]");
    play.step(orders);
    double nearest = kInfinity;
    while (!isAtRest(play.world) && play.seconds() < 25) {
        play.step();
        for (const Ped& a : play.world.people.peds) {
            for (const Ped& b : play.world.people.peds) {
                nearest = a.id < b.id ? std::min(nearest, glm::distance(a.position, b.position)) : nearest;
            }
        }
    }
    EXPECT_GT(nearest, 0.5);
    EXPECT_EQ(std::ranges::count(play.world.people.peds, Why::ReachedGoal,
                                 [](const Ped& ped) { return ped.doing.reason; }),
              12);
}

TEST(Traffic, BrakesForAnOpenDoorAndForAPed) {
    Play play(onStreet(R"("peds": [{"id": "ann"}, {"id": "bob", "at": [40, -1.75]}],
        "vehicles": [{"id": "parked", "type": "coupe", "at": [0, -4.7], "driver": "ann"}, {"id": "car", "at": [-40, -1.75]}])"));
    play.order(told("ann", Action::Exit));
    ASSERT_TRUE(play.runUntil("parked.doors.front_left == open", 2));
    play.step(std::array{Command{.action = Action::BoundaryOn}, told("car", Action::Cruise)});
    ASSERT_TRUE(play.runUntil("car.x > -10 and car.speed < 0.2", 20));
    EXPECT_THAT(play.status("car"), HasSubstr("brakes for an open door of parked"));
    play.order({.action = Action::BoundaryOff});
    ASSERT_TRUE(play.runUntil("car.x > 30 and car.speed < 0.2", 30));
    EXPECT_THAT(play.status("car"), HasSubstr("brakes for bob"));
}

TEST(Traffic, IsWaitedForByAPedAndGivenWayToByOneLeftInTheRoad) {
    Play play = besideCar(R"(, "speed": 10)");
    carryOut(play,
             {told("car", Action::Cruise), sent("ann", Action::Teleport, {22, -4.2}),
              sent("ann", Action::WalkTo, {22, 4.2})},
             20);
    EXPECT_TRUE(play.reported(Why::WaitsForVehicle) && !play.reported(Why::StruckBy));

    Play left(onStreet(R"("peds": [{"id": "ann"}],
        "vehicles": [{"id": "gone", "at": [20, -1.75], "driver": "ann"}, {"id": "car", "at": [0, -1.75]}])"));
    left.step(std::array{told("gone", Action::Remove), told("car", Action::Cruise)});
    EXPECT_TRUE(left.runUntil("car.x > 30", 20));
    EXPECT_TRUE(left.reported(Why::StepsAside) && !left.reported(Why::StruckBy));
}

}  // namespace
}  // namespace backlot::test
