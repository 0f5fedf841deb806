// Faults that users of other traffic tools have reported.

#include "core/replay/why.h"
#include "core/scene/grid.h"
#include "core/scene/scene.h"
#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

/// A street along x that crosses two one-way avenues, whose lines lie `apart` metres from each other.
std::string dualCarriageway(double apart) {
    return fmt::format(R"("lod": {{"tier": "dummy"}},
        "nodes": [{{"id": "a", "at": [0, 0]}}, {{"id": "b", "at": [{0}, 0]}},
                  {{"id": "w", "at": [-150, 0]}}, {{"id": "e", "at": [150, 0]}},
                  {{"id": "an", "at": [0, 200], "edge": true}}, {{"id": "as", "at": [0, -200], "edge": true}},
                  {{"id": "bn", "at": [{0}, 200], "edge": true}}, {{"id": "bs", "at": [{0}, -200], "edge": true}}],
        "roads": [{{"from": "w", "to": "a"}}, {{"from": "a", "to": "b"}}, {{"from": "b", "to": "e"}},
                  {{"from": "an", "to": "a", "backward": 0, "class": "avenue"}}, {{"from": "a", "to": "as", "backward": 0, "class": "avenue"}},
                  {{"from": "bs", "to": "b", "backward": 0, "class": "avenue"}}, {{"from": "b", "to": "bn", "backward": 0, "class": "avenue"}}], )",
                       apart);
}

TEST(HardCases, ABusCrossesADualCarriagewayOnlyWhenItCanClearBothHalves) {
    for (const double median : {6, 12, 18}) {
        SCOPED_TRACE(median);
        const double apart = median + 3.5;
        Play play(
            dualCarriageway(apart) +
            R"("traffic": {"count": 16}, "vehicles": [{"id": "bus", "type": "bus", "at": [-40, -1.75]}])");
        play.order(goTo("bus", {100, -1.75}));
        const std::string standsAcross =
            fmt::format("bus.speed < 0.1 and ((bus.x > -7.7 and bus.x < 7.7) or (bus.x > {} and bus.x < {}))",
                        apart - 7.7, apart + 7.7);
        EXPECT_TRUE(play.runUntil("bus.x > 60 or (" + standsAcross + ")", 150));
        EXPECT_GT(play.number("bus.x"), 60) << play.status("bus");
        expectOrderly(play);
    }
}

TEST(HardCases, TwoOpposingCarsBothTurnAcrossTrafficOverAShortLink) {
    for (const double link : {4, 9, 16, 22}) {
        SCOPED_TRACE(link);
        Play play(
            dualCarriageway(link) +
            fmt::format(
                R"("vehicles": [{{"id": "down", "at": [0, 40], "heading": 270}}, {{"id": "up", "at": [{}, -40], "heading": 90}}])",
                link));
        play.step(std::array{goTo("down", {100, -1.75}), goTo("up", {-100, 1.75})});
        EXPECT_TRUE(play.runUntil("down.x > 50 and up.x < -30", 60));
        expectOrderly(play);
    }
}

TEST(HardCases, AQueueAtAWideJunctionLeavesAtShortHeadways) {
    Play play(R"("lod": {"tier": "dummy"},
        "nodes": [{"id": "c", "at": [0, 0]}, {"id": "w", "at": [-300, 0]}, {"id": "e", "at": [900, 0]}, {"id": "s", "at": [0, -99]}, {"id": "n", "at": [0, 99]}],
        "roads": [{"from": "w", "to": "c"}, {"from": "c", "to": "e"}, {"from": "s", "to": "c", "forward": 5, "backward": 5}, {"from": "c", "to": "n", "forward": 5, "backward": 5}],
        "vehicles": [)" +
              column("car", 20, {-26, -1.75}, {-6.5, 0}, 0) + "]");
    orderAll(play, goTo("", {850, -1.75}));
    const auto times = crossings(play, 0, 55);
    ASSERT_EQ(times.size(), 20);
    for (std::size_t i = 5; i < times.size(); ++i) {
        EXPECT_LT(times[i].first - times[i - 1].first, 2.4) << i;
    }
    expectOrderly(play);
}

TEST(HardCases, AnOverloadedRoundaboutEmptiesAfterwards) {
    constexpr double kRadius = 18;
    AuthoredMap map;
    for (int arm = 0; arm < 4; ++arm) {
        const std::string ring = fmt::format("ring{}", arm);
        const std::string edge = fmt::format("edge{}", arm);
        map.nodes.push_back({.id = ring, .at = {directionOf(90.0 * arm) * kRadius, 0}});
        map.nodes.push_back({.id = edge, .at = {directionOf(90.0 * arm) * 200.0, 0}, .edge = true});
        map.roads.push_back({.id = "to" + ring, .from = edge, .to = ring});
        map.roads.push_back(
            {.id = "after" + ring,
             .from = ring,
             .to = fmt::format("ring{}", (arm + 1) % 4),
             .via = {{directionOf(90.0 * arm + 30) * kRadius}, {directionOf(90.0 * arm + 60) * kRadius}},
             .backward = 0,
             .speed = 8.3,
             .laneWidth = 5,
             .roundabout = true});
    }
    backlot::Setup setup = sceneOf(map).setup;
    setup.trafficCount = 110;
    setup.tier = TierChoice::Dummy;
    Play play(std::move(setup));
    play.run(600);
    EXPECT_GT(play.world.driving.ambientSerial, 110 + 150) << "vehicles came through";
    // The world has no order to stop traffic from entering, so those that enter are taken away.
    const std::uint32_t last = play.world.driving.ambientSerial;
    const auto isOld = [&](const Vehicle& vehicle) { return vehicle.id && vehicle.id.serial() < last; };
    while (std::ranges::any_of(play.world.vehicles, isOld) && play.seconds() < 1200) {
        std::vector<Command> removals;
        for (const Vehicle& vehicle : play.world.vehicles) {
            if (vehicle.id && !isOld(vehicle)) {
                removals.push_back({.actor = play.assets->nameOf(vehicle.id), .action = Action::Remove});
            }
        }
        play.step(removals);
    }
    EXPECT_LT(play.seconds(), 1200);
    EXPECT_LT(play.watch.longestStand, 180) << play.watch.longestStander;
    expectOrderly(play);
}

TEST(HardCases, TwoCarsSideBySideSwapLanesWithinFortyMetres) {
    for (const double speed : {0, 5, 10, 13}) {
        SCOPED_TRACE(speed);
        Play play(fmt::format(R"(
            "nodes": [{{"id": "c", "at": [0, 0]}}, {{"id": "w", "at": [-200, 0]}}, {{"id": "s", "at": [0, -90]}}, {{"id": "n", "at": [0, 90]}}],
            "roads": [{{"from": "w", "to": "c", "forward": 2, "backward": 0, "forward_arrows": [["left"], ["right"]]}},
                      {{"from": "c", "to": "s"}}, {{"from": "c", "to": "n"}}],
            "vehicles": [{{"id": "a", "at": [-50, -1.75], "speed": {0}}}, {{"id": "b", "at": [-50, 1.75], "speed": {0}}}])",
                              speed));
        play.step(std::array{goTo("a", {1.75, 60}), goTo("b", {-1.75, -60})});
        EXPECT_TRUE(play.runUntil("a.y > 59 and b.y < -59", 90))
            << play.status("a") << "; " << play.status("b");
        EXPECT_LT(play.watch.longestStand, 30);
        expectOrderly(play);
    }
}

TEST(HardCases, TwoFullLanesMergeInEqualShares) {
    for (const char* tier : {"dummy", "far", "real"}) {
        SCOPED_TRACE(tier);
        Play play(fmt::format(R"("lod": {{"tier": "{}"}},
            "nodes": [{{"id": "c", "at": [0, 0]}}, {{"id": "w", "at": [-400, 0]}}, {{"id": "e", "at": [2000, 0]}}],
            "roads": [{{"from": "w", "to": "c", "forward": 2, "backward": 0}}, {{"from": "c", "to": "e", "backward": 0}}],
            "vehicles": [{}, {}])",
                              tier, column("outer", 20, {-40, -1.75}, {-7, 0}, 0),
                              column("inner", 20, {-40, 1.75}, {-7, 0}, 0)));
        orderAll(play, goTo("", {1900, 0}));
        const auto times = crossings(play, 30, 60);
        ASSERT_GT(times.size(), 20) << "they pass at speed, and not one at a time";
        const auto outer =
            std::ranges::count_if(times, [](const auto& one) { return one.second.serial() < 20; });
        EXPECT_NEAR(static_cast<double>(outer) / static_cast<double>(times.size()), 0.5, 0.1);
        expectOrderly(play);
    }
}

TEST(HardCases, ARunSavedInTheMiddleOfALaneChangeGoesOnTheSame) {
    backlot::Setup setup = sceneOf(generateGrid({.size = 3, .spacing = 200, .lanes = 2}).value()).setup;
    setup.trafficCount = 80;
    Play unbroken(std::move(setup));
    const auto isChanging = [](const Route& route) { return route.sidestep == Sidestep::Change; };
    while (std::ranges::none_of(unbroken.world.driving.routes, isChanging)) {
        ASSERT_LT(unbroken.seconds(), 120);
        unbroken.step();
    }
    unbroken.run(1);
    Play loaded(unbroken.assets);
    loaded.world = loadWorld(saveWorld(unbroken.world)).value();
    for (int frame = 0; frame < 5000; ++frame) {
        unbroken.step();
        loaded.step();
        ASSERT_TRUE(frame % 50 != 0 || hashOf(loaded.world) == hashOf(unbroken.world)) << frame;
    }
}

/// Four one-way streets round a block, packed with cars. With `wayOut`, a street leads off one corner.
Play packedBlock(bool wayOut) {
    std::string cars;
    for (int side = 0; side < 4; ++side) {
        const Vec2 along = directionOf(90.0 * side);
        cars +=
            (side > 0 ? ", " : "") + column(fmt::format("car{}_", side), 6,
                                            along * 18.0 - leftOf(along) * 26.0, along * -6.6, 90.0 * side);
    }
    return Play(fmt::format(R"("lod": {{"tier": "dummy"}},
        "nodes": [{{"id": "a", "at": [-26, -26], "control": "all_way_stop"}}, {{"id": "b", "at": [26, -26], "control": "all_way_stop"}},
                  {{"id": "c", "at": [26, 26], "control": "all_way_stop"}}, {{"id": "d", "at": [-26, 26], "control": "all_way_stop"}}{}],
        "roads": [{{"from": "a", "to": "b", "backward": 0}}, {{"from": "b", "to": "c", "backward": 0}},
                  {{"from": "c", "to": "d", "backward": 0}}, {{"from": "d", "to": "a", "backward": 0}}{}],
        "vehicles": [{}])",
                            wayOut ? R"(, {"id": "out", "at": [300, -26]})" : "",
                            wayOut ? R"(, {"from": "b", "to": "out"})" : "", cars));
}

TEST(WaitingCycles, AFullRingIsReportedAndMovesUpAsOne) {
    Play play = packedBlock(false);
    orderAll(play, {.action = Action::Cruise});
    play.run(240);
    ASSERT_TRUE(play.reported(Why::WaitingCycle));
    EXPECT_EQ(play.eventsFor(Why::WaitingCycle).front().because.value, 24);
    EXPECT_TRUE(play.reported(Why::PushesOn));
    EXPECT_LT(play.watch.longestStand, 60) << play.watch.longestStander;
    expectOrderly(play);
}

TEST(WaitingCycles, ARingThroughLightsThatAreNeverGreenTogetherMovesUpToo) {
    const Play plain = packedBlock(false);
    backlot::Setup setup = plain.assets->setup;
    setup.map = plain.assets->map.authored;
    for (const int corner : {0, 2}) {
        Node& node = setup.map.nodes[corner];
        node.control = Control::Signal;
        node.phases = {{{setup.map.roads[(corner + 3) % 4].id}, 10, 27}};
        node.offset = 10 * corner;
    }
    Play play(std::move(setup));
    orderAll(play, {.action = Action::Cruise});
    double leastGap = kInfinity;
    while (play.seconds() < 240) {
        play.run(1);
        const Because waits =
            whyOf(*play.assets, play.world, play.assets->idOf("car0_3").value()).links[0].because;
        leastGap = waits.reason == Why::WaitsBehind ? std::min<double>(leastGap, waits.value) : leastGap;
    }
    EXPECT_NEAR(leastGap, 1.35, 0.2) << "it has closed up";
    EXPECT_TRUE(play.reported(Why::WaitingCycle));
    EXPECT_TRUE(play.reported(Why::PushesOn));
    EXPECT_LT(play.watch.longestStand, 180) << play.watch.longestStander;
    expectOrderly(play);
}

TEST(WaitingCycles, WhyShowsTheRingAsOne) {
    Play play = packedBlock(false);
    orderAll(play, {.action = Action::Cruise});
    WhyChain chain;
    while (!chain.cycleFrom && play.seconds() < 60) {
        play.step();
        chain = whyOf(*play.assets, play.world, play.assets->idOf("car0_3").value());
    }
    ASSERT_EQ(chain.cycleFrom, 0);
    EXPECT_EQ(chain.links.size(), 24);
    EXPECT_THAT(cycleText(*play.assets, chain),
                testing::MatchesRegex("car0_3, car0_2, .* and car0_4 wait for each other"));
}

TEST(WaitingCycles, OneWithAGoalTakesAWayOutThatItDidNotWant) {
    Play play = packedBlock(true);
    std::vector<Command> orders;
    for (const VehicleSetup& car : play.assets->setup.vehicles) {
        orders.push_back(goTo(car.id, -car.at.at));
    }
    play.step(orders);
    play.run(60);
    EXPECT_TRUE(play.reported(Why::WaitingCycle));
    EXPECT_TRUE(play.reported(Why::Detours));
    EXPECT_FALSE(play.reported(Why::PushesOn));
    EXPECT_GT(play.watch.metresDriven, 24 * 6.5) << "the whole ring has moved up";
}

/// A short way east under a bridge of that height, and a long way round to the north of it.
std::string bridged(double height) {
    return fmt::format(R"(
        "nodes": [{{"id": "w", "at": [-300, 0], "edge": true}}, {{"id": "a", "at": [-100, 0]}}, {{"id": "b", "at": [100, 0]}},
                  {{"id": "e", "at": [300, 0], "edge": true}}, {{"id": "p", "at": [0, -60, {0}]}}, {{"id": "q", "at": [0, 60, {0}]}}],
        "roads": [{{"from": "w", "to": "a"}}, {{"from": "a", "to": "b"}}, {{"from": "b", "to": "e"}},
                  {{"from": "a", "to": "b", "via": [[-90, 90], [0, 150], [90, 90]]}}, {{"from": "p", "to": "q"}}], )",
                       height);
}

TEST(LowBridge, ABusGoesRoundItAndACarUnderIt) {
    for (const auto& [type, height, goesRound] :
         {std::tuple("bus", 3.0, true), {"sedan", 3.0, false}, {"bus", 4.5, false}}) {
        Play play(bridged(height) +
                  fmt::format(R"("vehicles": [{{"id": "v", "type": "{}", "at": [-200, -1.75]}}])", type));
        play.order(goTo("v", {200, -1.75}));
        ASSERT_TRUE(play.runUntil("v.x > 0", 90)) << play.status("v");
        EXPECT_EQ(play.number("v.y") > 100, goesRound) << type << " under " << height;
        EXPECT_TRUE(play.runUntil("v.x > 199", 90)) << play.status("v");
    }
}

TEST(WeakBrakes, ItBrakesEarlierForALeaderAndForItsTarget) {
    for (const char* tier : {"real", "dummy", "far"}) {
        Play play(kStraight + fmt::format(R"("lod": {{"tier": "{}"}},
            "vehicles": [{{"id": "car", "at": [-280, -1.75]}}, {{"id": "lead", "at": [-260, -1.75]}}],
            "script": [{{"actor": "car", "do": "set_handling", "brake_force": 0.2}},
                       {{"actor": "car", "do": "go_to", "target": [200, -1.75]}}, {{"actor": "lead", "do": "cruise"}},
                       {{"time": 15, "actor": "lead", "do": "stop"}}, {{"time": 24, "actor": "lead", "do": "remove"}}])",
                                          tier));
        ASSERT_TRUE(play.runUntil("car.tasks.depth == 0 and car.x > 0", 75))
            << tier << ": " << play.status("car");
        EXPECT_NEAR(play.number("car.x"), 200, 1);
        EXPECT_THAT(play.watch.faults, testing::IsEmpty());
    }
}

TEST(WeakBrakes, ItStopsAtARedLight) {
    Play play(R"(
        "nodes": [{"id": "c", "at": [0, 0], "control": "signal", "offset": 0,
                   "phases": [{"roads": ["north"], "green": 60}, {"roads": ["west", "east"], "green": 10}]},
                  {"id": "w", "at": [-200, 0]}, {"id": "e", "at": [200, 0]}, {"id": "n", "at": [0, 200]}],
        "roads": [{"id": "west", "from": "w", "to": "c"}, {"id": "east", "from": "e", "to": "c"},
                  {"id": "north", "from": "n", "to": "c"}],
        "vehicles": [{"id": "car", "at": [-180, -1.75]}],
        "script": [{"actor": "car", "do": "set_handling", "brake_force": 0.2},
                   {"actor": "car", "do": "go_to", "target": [100, -1.75]}])");
    play.run(50);
    EXPECT_TRUE(play.holds("car.speed == 0 and car.x > -15 and car.x < -6")) << play.status("car");
}

}  // namespace
}  // namespace backlot::test
