#include "core/base/random.h"
#include "core/crowd/sites.h"
#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

TEST(Ways, AllGetOutOfATrap) {
    Arena arena(
        groundWith(32, {block({0, -10}, {1, 10}), block({-16, 9}, {0, 10}), block({-16, -10}, {0, -9})}),
        {crowdIn({-15, -8}, {-1, 8}, 120, pointAt(20, 0))});
    expectOrderly(arena.run(45));
    EXPECT_EQ(eastOf(arena, 8), 120);
}

TEST(Ways, ADetourFarFromTheStraightWayIsFound) {
    AuthoredMap map = groundWith(1, {block({0, -20}, {1, 140})});
    map.ground = Bounds{{-30, -20}, {30, 150}};
    Arena arena(map, {crowdIn({-12, -2}, {-8, 2}, 9, pointAt(10, 0))});
    EXPECT_FALSE(arena.reported(Why::CrowdCutOff));
    expectOrderly(arena.run(110));
    EXPECT_EQ(arena.countIn(UnitState::Arrived), 9);
}

TEST(Ways, AllGetThroughAMaze) {
    std::vector<Building> hedges;
    hedges.reserve(5);
    for (int i = 0; i < 5; ++i) {
        hedges.push_back(block({4.0 * i - 8, i % 2 == 0 ? -32 : -9}, {4.0 * i - 7, i % 2 == 0 ? 9 : 32}));
    }
    Arena arena(groundWith(32, hedges), {crowdIn({-28, -8}, {-12, 8}, 150, pointAt(24, 0))});
    expectOrderly(arena.run(120));
    EXPECT_EQ(eastOf(arena, 10), 150);
}

TEST(Ways, OnlyThoseThatFitTakeADoor) {
    CrowdSetup people = crowdIn({-12, 3}, {-8, 7}, 30, pointAt(10, 0));
    people.radius = 0.2;
    people.speed = 1.34;
    CrowdSetup giants = crowdIn({-28, -25}, {-20, -17}, 4, pointAt(10, -20));
    giants.radius = 1.5;
    Arena arena(wallWithGate(1.2, 0.3), {people, giants});
    expectOrderly(arena.run(40));
    EXPECT_EQ(eastOf(arena, 0, 0), 30);
    EXPECT_EQ(arena.state.crowds[1].cutOff, 4);
}

TEST(Ways, TwoCrowdsSwapPlaces) {
    Arena arena(groundWith(48), {crowdIn({-40, -11}, {-18, 11}, 280, pointAt(30, 0)),
                                 crowdIn({18, -11}, {40, 11}, 280, pointAt(-30, 0))});
    expectOrderly(arena.run(50));
    EXPECT_GE(eastOf(arena, 10, 0), 277);
    EXPECT_LE(eastOf(arena, -10, 1), 3);
}

TEST(Ways, NoUnitSlowsAtATileSeam) {
    Arena arena(groundWith(48), {crowdIn({-42, -40}, {-41, 40}, 12, pointAt(4000, 900))});
    arena.run(1);
    for (int i = 0; i < 12 * kFramesPerSecond; ++i) {
        arena.step();
        for (std::size_t row = 0; row < arena.state.size(); ++row) {
            ASSERT_GT(arena.state.speedAt(row), 2.7) << "at frame " << arena.frame;
        }
    }
    EXPECT_EQ(eastOf(arena, -30), 12);
}

TEST(Ways, NoUnitSlowsAtASeamWhenItsTileIsMadeAgain) {
    Arena arena(groundWith(48, {block({4, 26}, {8, 30})}),
                {crowdIn({-14, 2}, {-13, 18}, 6, pointAt(4000, 10))});
    arena.run(1);
    for (int i = 0; i < 8 * kFramesPerSecond; ++i) {
        if (i == 3 * kFramesPerSecond) {
            crowd::demolishBuilding(arena.state, 0, arena.events());
        }
        arena.step();
        for (std::size_t row = 0; row < arena.state.size(); ++row) {
            ASSERT_GT(arena.state.speedAt(row), 2.7) << "at frame " << arena.frame;
        }
    }
    EXPECT_EQ(arena.state.presentKeys.clearings.size(), 1);
    EXPECT_EQ(eastOf(arena, 8), 6);
}

TEST(Ways, CrowdsKilometresApartBothArrive) {
    const Vec2 far(9000, -7000);
    Arena arena(groundWith(10000), {crowdIn({-20, 0}, {-14, 6}, 20, pointAt(-3, 3)),
                                    crowdIn(far, far + 6.0, 20, Place{far + 15.0})});
    expectOrderly(arena.run(20));
    EXPECT_EQ(arena.countWhere([&](Vec3 at, std::size_t crowd) {
        return glm::distance(Vec2(at), crowd == 0 ? Vec2(-3, 3) : far + 15.0) < 5;
    }),
              40);
}

TEST(Ways, UnitsOnABridgePassOverThoseBeneath) {
    AuthoredMap map = groundWith(64);
    map.nodes = {{"w", {-60, 0, 0}}, {"e", {60, 0, 0}}};
    map.roads = {{.id = "bridge", .from = "w", .to = "e", .via = {{{-15, 0}, 6}, {{15, 0}, 6}}}};
    Arena arena(map, {crowdIn({-63, -2}, {-58, 2}, 10, Place{{0, 0}, 6}),
                      crowdIn({-3, -25}, {3, -20}, 10, pointAt(0, 0))});
    expectOrderly(arena.run(35));
    EXPECT_EQ(arena.countWhere([](Vec3 at, std::size_t crowd) {
        return glm::length(Vec2(at)) < 5 && std::abs(at.z - (crowd == 0 ? 6 : 0)) < 0.5;
    }),
              20);
}

TEST(Ways, UnitsGoRoundAParkedBus) {
    Arena arena(groundWith(32), {crowdIn({-20, -6}, {-8, 6}, 60, pointAt(22, 0))},
                {.vehicles = {{{0, 0, 0}, {0, 1}, 6, 1.25}}});
    expectOrderly(arena.run(45));
    EXPECT_EQ(eastOf(arena, 8), 60);
}

Building shardAt(Random& random) {
    const Vec2 centre(random.between(-22, 22), random.between(-22, 22));
    const double turn = random.between(0, 360);
    Building shard;
    for (const double corner : {0.0, random.between(10, 170), random.between(190, 350)}) {
        shard.outline.push_back(centre + directionOf(turn + corner) * random.between(1, 9));
    }
    return shard;
}

TEST(Ways, LoneUnitsReachTheirGoalFromAnywhereAmongRandomBuildings) {
    for (std::uint64_t seed = 1; seed <= 12; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, {}, 0, "test");
        std::vector<Building> shards(8);
        std::ranges::generate(shards, [&] { return shardAt(random); });
        Arena arena(
            groundWith(36, shards),
            {crowdIn(Vec2(-34), Vec2(34), 40, pointAt(random.between(-34, 34), random.between(-34, 34)))});
        const auto allThere = [&] {
            return arena.countIn(UnitState::Arrived) + arena.countIn(UnitState::CutOff) == 40;
        };
        EXPECT_LT(arena.secondsUntil(allThere, 70), 70);
    }
}

TEST(Ways, OnOpenGroundTheFieldPointsAtTheGoalAndKnowsTheDistance) {
    const Vec2 goal(11.3, -7.7);
    Arena arena(groundWith(40), {crowdIn(Vec2(-30), Vec2(30), 9, Place{goal})});
    const std::vector<FlowSample> samples =
        arena.system().sampleFlow(arena.state, 0, {Vec2(-37), Vec2(37)}, 2);
    ASSERT_GT(samples.size(), 1000);
    for (const FlowSample& sample : samples) {
        const Vec2 between = goal - Vec2(sample.at);
        ASSERT_NEAR(sample.toGo, glm::length(between), 1 + 0.04 * glm::length(between));
        ASSERT_TRUE(glm::length(between) < 3 ||
                    std::abs(toDegrees(angleBetween(Vec2(sample.way), between))) < 15);
    }
}

TEST(Ways, MixedCrowdsKeepOutOfRandomBuildingsAndEachOther) {
    for (std::uint64_t seed = 1; seed <= 6; ++seed) {
        SCOPED_TRACE(seed);
        Random random(seed, {}, 0, "test");
        std::vector<Building> shards(10);
        std::ranges::generate(shards, [&] { return shardAt(random); });
        std::vector<CrowdSetup> crowds;
        for (const double y : {-30.0, -9.0, 12.0}) {
            crowds.push_back(crowdIn({-30, y}, {30, y + 18}, 70,
                                     pointAt(random.between(-35, 35), random.between(-35, 35))));
            crowds.back().radius = random.between(0.15, 1.1);
            crowds.back().speed = random.between(1, 12);
        }
        expectOrderly(Arena(groundWith(31, shards), crowds).run(12));
    }
}

}  // namespace
}  // namespace backlot
