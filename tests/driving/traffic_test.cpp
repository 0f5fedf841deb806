#include "core/base/random.h"
#include "core/scene/grid.h"
#include "core/scene/scene.h"
#include "core/world/task_list.h"
#include "tests/driving/moves.h"
#include "tests/driving/roads.h"
#include "tests/support/paths.h"
#include "tests/support/scenes.h"

namespace backlot::test {
namespace {

Setup withTraffic(Setup setup, double perLaneKm) {
    setup.trafficCount = static_cast<int>(perLaneKm * compileMap(setup.map, Workers(1)).value().laneKm());
    return setup;
}

/// A grid of streets, pulled out of shape, with roads of every width, direction and control.
AuthoredMap randomTown(std::uint64_t seed) {
    Random random(seed, {}, 0, "make a town");
    AuthoredMap map = generateGrid({.size = 4, .spacing = 90}).value();
    map.driveOn = seed % 2 == 0 ? DrivingSide::Right : DrivingSide::Left;
    for (Node& node : map.nodes) {
        node.at += Vec3(random.between(-25, 25), random.between(-25, 25), 0);
        node.control = static_cast<Control>(random.below(5));
    }
    for (Road& road : map.roads) {
        road.forward = 1 + static_cast<int>(random.below(2));
        road.backward = random.unit() < 0.15 ? 0 : 1 + static_cast<int>(random.below(2));
        road.roadClass = static_cast<RoadClass>(1 + random.below(3));
    }
    return map;
}

TEST(Traffic, KeepsOrderAndKeepsMovingInRandomTowns) {
    for (std::uint64_t seed = 0; seed < 8; ++seed) {
        SCOPED_TRACE(seed);
        Play play(withTraffic(sceneOf(randomTown(seed)).setup, 8));
        play.run(240);
        expectOrderly(play);
        EXPECT_LT(play.watch.longestStand, 150);
        EXPECT_GT(play.watch.metresDriven / play.assets->setup.trafficCount, 400);
    }
}

TEST(Traffic, LeavesAndEntersOnlyAtTheMapsEdgesAndNeverReusesAnId) {
    Play play(
        R"("nodes": [{"id": "w", "at": [-200, 0], "edge": true}, {"id": "e", "at": [200, 0], "edge": true}],
        "roads": [{"from": "w", "to": "e"}], "traffic": {"count": 8})");
    play.run(120);
    std::set<EntityId> ids;
    for (const Event& event : play.events) {
        EXPECT_TRUE(event.kind != EventKind::Spawned || ids.insert(event.who).second);
        EXPECT_TRUE(event.kind != EventKind::Removed || event.because.reason == Why::LeftAtEdge);
    }
    EXPECT_GT(ids.size(), 25);
    EXPECT_GE(play.world.driving.ambientCount, 6);
    expectOrderly(play);
}

TEST(Traffic, SaysSoIfTheLanesCannotHoldIt) {
    const Play play(kStraight + R"("traffic": {"count": 1000})");
    EXPECT_TRUE(play.reported(Why::NoRoomForTraffic));
    EXPECT_THAT(play.watch.faults, testing::IsEmpty());
}

/// Drivers that are penned in by parked cars, whose targets move while they are off the road, and whose
/// target lies just beyond a parked car.
const char* const kMishaps = R"(
    "nodes": [{"id": "w", "at": [-200, -40]}, {"id": "e", "at": [200, -40]}], "roads": [{"from": "w", "to": "e"}],
    "ground": [[-250, -90], [250, 200]], "peds": [{"id": "near", "at": [-70, 60]}, {"id": "far", "at": [-90, 150]}],
    "vehicles": [{"id": "straight", "at": [0, 0]}, {"at": [5, 0]}, {"at": [-5, 0]}, {"at": [0, 2.3]}, {"at": [0, -2.3]},
                 {"id": "back", "at": [50, 0]}, {"at": [55, 0]}, {"at": [45, 0]}, {"at": [50, 2.3]}, {"at": [50, -2.3]},
                 {"id": "chaser", "at": [-110, 60]}, {"id": "tracker", "at": [-170, 150]},
                 {"id": "baulked", "at": [-50, -41.75]}, {"at": [0, -41.75]}],
    "script": [{"actor": "straight", "do": "go_to", "target": [20, 20]}, {"actor": "back", "do": "cruise"},
               {"actor": "chaser", "do": "go_to", "target": "near"}, {"actor": "near", "do": "walk_to", "target": [-70, 80]},
               {"actor": "tracker", "do": "go_to", "target": "far"}, {"actor": "far", "do": "walk_to", "target": [-90, 180]},
               {"actor": "baulked", "do": "go_to", "target": [7, -41.75]}])";

TEST(Traffic, TheSamplesReachEveryStateAndMishapsEveryTransition) {
    Moves inSamples;
    for (const std::filesystem::path& sample : sampleScenes()) {
        const std::string name = sample.filename().string();
        if (name != "town.scene.json" && !name.starts_with("boarding") && !name.starts_with("crowd")) {
            addMoves(Play(setupOf(sample)), 90, inSamples);
        }
    }
    Moves all = inSamples;
    addMoves(Play(kMishaps), 90, all);
    // Those of missions and of peds follow, and have tests of their own.
    expectReached("route_owner", "shunt", inSamples, all);
}

class RealMap : public testing::TestWithParam<std::filesystem::path> {};

TEST_P(RealMap, HasNoOverlapJumpOrViolation) {
    const std::filesystem::path file = sharedFile("data/osm") / GetParam();
    SKIP_UNLESS_PRESENT(file);
    Play play(withTraffic(setupOf(file), 8));
    play.run(120);
    expectOrderly(play);
    EXPECT_GT(play.watch.metresDriven / play.assets->setup.trafficCount, 200);
}

INSTANTIATE_TEST_SUITE_P(Traffic, RealMap,
                         testing::Values("kotka.osm.pbf", "helsinki.osm.pbf", "leeds_cycleway.osm.gz",
                                         "arizona_highways.osm.gz"),
                         nameOfSample);

}  // namespace
}  // namespace backlot::test
