#include "core/base/random.h"
#include "core/replay/unit_forces.h"
#include "core/replay/why.h"
#include "tests/replay/runs.h"

#include <set>

namespace backlot::test {
namespace {

using namespace testing;

WhyChain chainOf(const Play& play, std::string_view name, WhyTopic topic = WhyTopic::Doing) {
    return whyOf(*play.assets, play.world, play.assets->idOf(name).value(), topic);
}

/// "ENTITY REASON" for each link.
std::vector<std::string> linksOf(const Play& play, std::string_view name, WhyTopic topic = WhyTopic::Doing) {
    std::vector<std::string> links;
    for (const WhyLink& link : chainOf(play, name, topic).links) {
        links.push_back(play.assets->nameOf(link.entity) + " " + keyOf(link.because.reason));
    }
    return links;
}

TEST(Why, AQueueLeadsThroughAFullExitToTheVehicleThatStands) {
    Play play(R"(
        "nodes": [{"id": "w", "at": [-200, 0]}, {"id": "cross", "at": [0, 0], "control": "uncontrolled"},
                  {"id": "e", "at": [200, 0]}, {"id": "n", "at": [0, 100]}],
        "roads": [{"from": "w", "to": "cross", "backward": 0}, {"from": "cross", "to": "e", "backward": 0},
                  {"from": "n", "to": "cross", "backward": 0}],
        "vehicles": [{"id": "van", "type": "van", "at": [14, 0]}, {"id": "bus", "type": "bus", "at": [-40, 0]},
                     {"id": "taxi", "at": [-60, 0]}],
        "script": [{"actor": "bus", "do": "cruise"}, {"actor": "taxi", "do": "cruise"}])");
    play.run(15);
    EXPECT_THAT(linksOf(play, "taxi"), ElementsAre("taxi waits_behind", "bus exit_full", "van is_parked"));
    EXPECT_THAT(chainOf(play, "taxi").links[0].text, MatchesRegex("taxi waits [0-9.]+ m behind bus"));
}

TEST(Why, AWallOrAPropInTheWayIsNamedAndCanBeInspected) {
    for (const char* scenery : {R"("walls": [{"id": "it", "line": [[60, -5], [60, 5]], "height": 2}])",
                                R"("props": [{"id": "it", "at": [60, 0], "size": [1, 8, 2]}])"}) {
        Play play(std::string(scenery) + R"(,
            "nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [200, 0]}], "roads": [{"from": "w", "to": "e"}],
            "vehicles": [{"id": "car", "at": [0, -1.75]}], "script": [{"actor": "car", "do": "cruise"}])");
        play.run(16);
        EXPECT_THAT(linksOf(play, "car"), ElementsAre("car brakes_for_object", "it is_scenery"));
        EXPECT_TRUE(play.holds("it.x == 60 and it.scenery.height == 2"));
    }
}

TEST(Why, AVehicleRemembersWhyItsOrderFailedUntilTheNext) {
    Play play(R"(
        "nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [200, 0]}], "roads": [{"from": "w", "to": "e"}],
        "vehicles": [{"id": "car", "at": [0, -1.75]}],
        "script": [{"actor": "car", "do": "go_to", "target": [0, 900]},
                   {"time": 5, "actor": "car", "do": "go_to", "target": [120, -1.75]}])");
    play.run(4);
    EXPECT_THAT(linksOf(play, "car"), ElementsAre("car target_off_road"));
    EXPECT_THAT(play.status("car"), StartsWith("car has given up its order"));
    play.run(3);
    EXPECT_THAT(play.status("car"), StartsWith("car gathers speed"));
    play.run(30);
    EXPECT_THAT(linksOf(play, "car"), ElementsAre("car is_parked"));
}

TEST(Why, AUnitThatStepsAsideForTheCarThatBrakesForItIsNoCycle) {
    Play play(setupOf(sourceDir() / "samples/orders.scene.json"));
    play.run(5);
    const WhyChain chain = chainOf(play, "taxi");
    ASSERT_EQ(chain.links.size(), 2);
    EXPECT_THAT(chain.links[1].text, EndsWith("makes way for taxi"));
    EXPECT_FALSE(chain.cycleFrom);
}

TEST(Why, ARedLightLeadsToItsPlanWhichSaysWhenItTurnsGreen) {
    Play play(setupOf(sourceDir() / "samples/crossroads.scene.json"));
    const auto waitingAtRed = [&] {
        return std::ranges::find_if(play.world.vehicles, [&](const Vehicle& one) {
            return one.id && one.speed < 0.01 &&
                   reasonOf(*play.assets, play.world, one.id).reason == Why::RedLight;
        });
    };
    while (waitingAtRed() == play.world.vehicles.end() && play.seconds() < 60) {
        play.step();
    }
    ASSERT_NE(waitingAtRed(), play.world.vehicles.end());
    const EntityId waiter = waitingAtRed()->id;
    const WhyLink root = whyOf(*play.assets, play.world, waiter).links.back();
    ASSERT_EQ(root.because.reason, Why::SignalPlan);
    EXPECT_EQ(root.entity.kind(), EntityKind::Junction);
    play.run(root.because.value - 0.2);
    EXPECT_EQ(reasonOf(*play.assets, play.world, waiter).reason, Why::RedLight);
    play.run(0.5);
    EXPECT_NE(reasonOf(*play.assets, play.world, waiter).reason, Why::RedLight);
}

TEST(Why, ARefusedPedLeadsToTheHolderOfItsSeat) {
    Play play(setupOf(sourceDir() / "samples/boarding-blocked-door.scene.json"));
    play.run(3.1);
    EXPECT_THAT(linksOf(play, "second"), ElementsAre("second seat_is_reserved", StartsWith("first ")));
}

TEST(Why, TierAndSeamHaveChainsOfTheirOwn) {
    Play play(setupOf(sourceDir() / "samples/seam-faults.scene.json"));
    play.run(4.9);
    EXPECT_EQ(linksOf(play, "late", WhyTopic::Seam).back(), "late intent_lags");
    EXPECT_THAT(chainOf(play, "no_handling", WhyTopic::Seam).links.back().text, HasSubstr("handling"));
    EXPECT_THAT(chainOf(play, "healthy", WhyTopic::Tier).links.front().text, HasSubstr("real"));

    Play far(R"("focus": {"at": [3000, 0]}, "vehicles": [{"id": "car", "at": [0, 0]}])");
    EXPECT_THAT(linksOf(far, "car", WhyTopic::Seam), ElementsAre("car has_no_seam", _));
}

TEST(Why, TheForcesOnAUnitAddUpToItsVelocity) {
    Play play(kErrands);
    play.run(4);
    const EntityId unit = play.assets->idOf("folk#17").value();
    const Hash before = hashOf(play.world);
    const std::vector<UnitForce> forces = forcesOn(play.simulation, play.world, unit);
    EXPECT_EQ(hashOf(play.world), before);
    ASSERT_EQ(forces.size(), keysOf<UnitTerm>().size());
    EXPECT_GT(forces.front().velocity.y, 1) << "its goal lies north";

    Vec2 sum(0);
    for (const UnitForce& force : forces) {
        sum += force.velocity;
    }
    play.step();
    EXPECT_LT(glm::distance(sum, play.pose("folk#17")->forward * play.pose("folk#17")->speed), 0.25);
}

TEST(Why, EveryStandingVehicleOfHelsinkiHasARootCauseOrACycle) {
    const std::filesystem::path map = sharedFile("data/osm/helsinki.osm.pbf");
    SKIP_UNLESS_PRESENT(map);
    backlot::Setup setup = setupOf(map);
    setup.trafficCount = 400;
    Play play(std::move(setup));
    const std::set roots{Why::SignalPlan,    Why::StopSign,        Why::PullsAway,
                         Why::KeepsToLimit,  Why::KeepsToOwnSpeed, Why::SlowsForRoadAhead,
                         Why::NearsJunction, Why::NeedsLane,       Why::KeepsToSidestepSpeed,
                         Why::AboutToSetOff, Why::TriesAnotherWay, Why::Detours};
    std::size_t longest = 0;
    Random random(1, {}, 0, "choose a pair");
    for (int pairs = 0; pairs < 1000;) {
        play.run(random.between(0.03, 0.3));
        ASSERT_LT(play.seconds(), 900);
        const Vehicle& one = play.world.vehicles[random.below(play.world.vehicles.size())];
        if (!one.id || std::abs(one.speed) > 0.1) {
            continue;
        }
        ++pairs;
        const WhyChain chain = whyOf(*play.assets, play.world, one.id);
        longest = std::max(longest, chain.links.size());
        EXPECT_TRUE(chain.cycleFrom || roots.contains(chain.links.back().because.reason))
            << "frame " << play.world.frame << ": " << chain.links.back().text;
    }
    EXPECT_GT(longest, 8);
}

}  // namespace
}  // namespace backlot::test
