#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

TEST(Placing, ACrowdFillsItsAreaEvenlyAndKeepsOutOfBuildingsAndVehicles) {
    Arena arena(groundWith(32, {block(Vec2(-8), Vec2(8))}), {crowdIn(Vec2(-20), Vec2(20), 600)},
                {.vehicles = {{{14, 0, 0}, {0, 1}, 6, 1.25}}});
    expectOrderly(arena.run(0.1));
    ASSERT_EQ(arena.state.size(), 600);
    for (const Vec2 quarter : {Vec2(1, 1), Vec2(-1, 1), Vec2(1, -1), Vec2(-1, -1)}) {
        const Bounds bounds = boundsOf(std::array{Vec2(0), quarter * 20.0});
        EXPECT_NEAR(arena.countWhere([&](Vec3 at, std::size_t) { return bounds.contains(Vec2(at)); }), 150,
                    15);
    }
}

TEST(Placing, ACrowdKeepsInsideAPolygon) {
    const Outline triangle{{-20, -20}, {20, -15}, {0, 20}};
    const Arena arena(groundWith(32), {{.count = 300, .area = triangle}});
    EXPECT_EQ(arena.countWhere([&](Vec3 at, std::size_t) { return contains(triangle, Vec2(at)); }), 300);
}

TEST(Placing, WithoutAnAreaACrowdFillsTheGroundNearestItsGoalButNoSmallCourtyard) {
    const std::vector<Building> ring{block({-9, -9}, {9, -3}), block({-9, 3}, {9, 9}),
                                     block({-9, -3}, {-3, 3}), block({3, -3}, {9, 3})};
    Arena arena(groundWith(48, ring), {{.count = 500, .goal = pointAt(4, 0)}});
    EXPECT_EQ(arena.countWhere([](Vec3 at, std::size_t) {
        return std::max(std::abs(at.x), std::abs(at.y)) > 9 && glm::distance(Vec2(at), Vec2(4, 0)) < 21;
    }),
              500);
    expectOrderly(arena.run(1));
}

TEST(Placing, AnAreaInsideABuildingMovesToTheNearestGround) {
    Arena arena(groundWith(32, {block(Vec2(-10), Vec2(10))}), {crowdIn(Vec2(2), Vec2(8), 20)});
    EXPECT_TRUE(arena.reported(Why::CrowdRelocated));
    EXPECT_EQ(arena.state.size(), 20);
    expectOrderly(arena.run(0.1));
}

TEST(Placing, WithNoGroundAtAllTheErrorNamesTheCrowd) {
    const Arena arena(groundWith(10, {block(Vec2(-11), Vec2(11))}),
                      {crowdIn(Vec2(0), Vec2(1), 0), crowdIn(Vec2(0), Vec2(1), 5)});
    ASSERT_FALSE(arena.spawned);
    EXPECT_EQ(arena.spawned.error().place, "crowds[1]");
}

TEST(Placing, AThousandUnitsOnOnePointSpreadWithinTwelveSeconds) {
    Arena arena(groundWith(32), {crowdIn(Vec2(0), Vec2(0), 1000)});
    expectSmooth(arena.run(12));
    expectOrderly(arena.run(5));
    EXPECT_TRUE(arena.reported(Why::CrowdSpreads));
    EXPECT_GE(arena.restingShare(), 0.99);
}

TEST(Placing, AStackSpreadsOnTheMarchAndThinsOutToEachSide) {
    for (const double half : {0.0, 1.0}) {
        Arena arena(groundWith(128),
                    {crowdIn(Vec2(-90, 0) - half, Vec2(-90, 0) + half, 1000, pointAt(120, 0))});
        expectSmooth(arena.run(12));
        expectOrderly(arena.run(18));
        const auto [south, north] = std::ranges::minmax(arena.state.y);
        std::array<int, 5> bands{};
        for (const Ticks y : arena.state.y) {
            ++bands.at(std::int64_t{y - south} * 5 / (north - south + 1));
        }
        EXPECT_TRUE(bands[0] < bands[1] && bands[1] < bands[2] && bands[2] > bands[3] && bands[3] > bands[4])
            << testing::PrintToString(bands);
    }
}

TEST(Placing, AStackInACornerSpreadsWithoutEnteringTheWalls) {
    Arena arena(groundWith(32, {block({-10, -1}, {10, 0}), block({-1, 0}, {0, 10})}),
                {crowdIn(Vec2(0.6), Vec2(1), 100)});
    expectSmooth(arena.run(12));
    expectOrderly(arena.run(1));
}

TEST(Placing, MobileUnitsLeaveASpotThatTheyShareWithUnitsOfSpeedZero) {
    CrowdSetup statues = crowdIn(Vec2(3), Vec2(3), 10);
    statues.speed = 0;
    Arena arena(groundWith(16), {crowdIn(Vec2(3), Vec2(3), 40), statues});
    expectSmooth(arena.run(10));
    std::vector<Disc> discs{{{3, 3, 0}, 0.5}};
    for (std::size_t row = 0; row < arena.state.size(); ++row) {
        EXPECT_NEAR(glm::length(arena.state.facingAt(row)), 1, 1e-3);
        EXPECT_TRUE(std::isfinite(arena.state.pressure[row] + arena.state.stalled[row]));
        if (arena.state.crowd[row] == 0) {
            discs.push_back({arena.state.positionAt(row), 0.5});
        } else {
            EXPECT_EQ(arena.state.positionAt(row), Vec3(3, 3, 0));
        }
    }
    EXPECT_LE(overlapsOf(discs).worst, 0.02);
}

}  // namespace
}  // namespace backlot
