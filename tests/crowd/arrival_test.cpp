#include "tests/crowd/conduct.h"

#include <set>

namespace backlot {
namespace {

TEST(Arrival, ALoneUnitWalksAtItsSpeedAndStopsOnThePoint) {
    Arena arena(groundWith(30), {crowdIn({-20, -7}, {-20, -7}, 1, pointAt(10.1, 5.3))});
    expectOrderly(arena.run(2));
    EXPECT_NEAR(arena.state.speedAt(0), 3, 0.02);
    expectOrderly(arena.run(12));
    EXPECT_LT(glm::distance(Vec2(arena.state.positionAt(0)), Vec2(10.1, 5.3)), 0.1);
    EXPECT_EQ(arena.countIn(UnitState::Arrived), 1);
}

TEST(Arrival, AUnitWhoseStepIsLongerThanItselfArrivesAndStaysStill) {
    CrowdSetup sprinter = crowdIn({-25, 0}, {-25, 0}, 1, pointAt(20, 3));
    sprinter.speed = 45;
    sprinter.radius = 0.2;
    Arena arena(groundWith(30), {sprinter});
    expectOrderly(arena.run(5));
    EXPECT_LT(glm::distance(Vec2(arena.state.positionAt(0)), Vec2(20, 3)), 0.7);
    EXPECT_EQ(arena.restingShare(), 1);
}

TEST(Arrival, TwoHundredUnitsAtOnePointAllComeToRest) {
    Arena arena(groundWith(32), {crowdIn({-30, -10}, {-10, 10}, 200, pointAt(10, 0))});
    expectOrderly(arena.run(45));
    EXPECT_EQ(arena.restingShare(), 1);
    EXPECT_EQ(
        arena.countWhere([](Vec3 at, std::size_t) { return glm::distance(Vec2(at), Vec2(10, 0)) < 12; }),
        200);
    EXPECT_TRUE(arena.reported(Why::CrowdSettled));
}

TEST(Arrival, AConvergingCrowdNeverOverlapsAndRestsWithinHalfAMinute) {
    Arena arena(groundWith(32), {crowdIn(Vec2(-29.25), Vec2(29.25), 2025, pointAt(0, 0))});
    expectOrderly(arena.run(29));
    EXPECT_GE(arena.restingShare(), 0.99);
}

/// How many of 36 sectors round the origin have a unit within 1.5 m of a wall.
std::size_t sectorsHeld(const Arena& arena, const Outline& walls) {
    std::set<int> sectors;
    for (std::size_t row = 0; row < arena.state.size(); ++row) {
        if (const Vec2 at(arena.state.positionAt(row)); distanceOutside(walls, at) < 1.5) {
            sectors.insert(static_cast<int>(headingOf(at) + 360) % 360 / 10);
        }
    }
    return sectors.size();
}

TEST(Arrival, TwoThousandFromOneSideCloseARingRoundABaseAndRestEvenly) {
    const Building base = block(Vec2(-10), Vec2(10), "base");
    for (const double distance : {25.0, 50.0}) {
        SCOPED_TRACE(distance);
        Arena arena(groundWith(128, {base}),
                    {crowdIn({-68 - distance, -29}, {-10 - distance, 29}, 2000, "base")});
        const double aloneToFarSide = (distance + 30) / 3;
        EXPECT_LT(arena.secondsUntil([&] { return sectorsHeld(arena, base.outline) == 36; }, 90),
                  1.5 * aloneToFarSide);
        expectOrderly(arena.run(89 - secondsOf(arena.frame)));
        EXPECT_GE(arena.restingShare(), 0.99);
        EXPECT_GE(eastOf(arena, 0), 800);
    }
}

TEST(Arrival, TwoCrowdsWhoseGatheringsOverlapComeToRest) {
    Arena arena(groundWith(64), {crowdIn({-55, -12}, {-31, 12}, 300, pointAt(5, 0)),
                                 crowdIn({31, -12}, {55, 12}, 300, pointAt(-5, 0))});
    expectOrderly(arena.run(120));
    EXPECT_GE(arena.restingShare(), 0.99);
}

TEST(Arrival, ACrowdGathersAgainstTheCrowdThatIsItsGoal) {
    CrowdSetup hosts = crowdIn({10, -4}, {18, 4}, 36);
    hosts.id = "hosts";
    Arena arena(groundWith(32), {crowdIn({-28, -5}, {-18, 5}, 50, "hosts"), hosts});
    expectOrderly(arena.run(30));
    EXPECT_GE(arena.restingShare(), 0.99);
    EXPECT_EQ(
        arena.countWhere([](Vec3 at, std::size_t) { return glm::distance(Vec2(at), Vec2(14, 0)) < 11; }), 86);
}

TEST(Arrival, UnitsGatherAtTheNearestPointToAGoalOutOfReach) {
    Arena arena(groundWith(32, {block({0, -32}, {2, 32})}),
                {crowdIn({-28, -5}, {-18, 5}, 50, pointAt(20, 15))});
    EXPECT_TRUE(arena.reported(Why::CrowdCutOff));
    expectOrderly(arena.run(30));
    EXPECT_EQ(arena.countWhere([](Vec3 at, std::size_t) { return glm::distance(Vec2(at), Vec2(0, 15)) < 9; }),
              50);
    EXPECT_GE(arena.countIn(UnitState::CutOff), 45);
    EXPECT_EQ(arena.countIn(UnitState::Arrived), 0);
}

TEST(Arrival, AUnitThatComesAlongAWallGoesOnToTheNearestPoint) {
    Arena arena(groundWith(32, {block({0, -32}, {2, 32})}),
                {crowdIn({-2, -20}, {-2, -20}, 1, pointAt(28, 15))});
    expectOrderly(arena.run(15));
    EXPECT_NEAR(arena.state.positionAt(0).y, 15, 2);
    EXPECT_EQ(arena.countIn(UnitState::CutOff), 1);
}

TEST(Arrival, ACrowdWithoutAGoalStands) {
    Arena arena(groundWith(16), {crowdIn(Vec2(-10), Vec2(10), 200)});
    EXPECT_EQ(arena.run(2).fastest, 0);
    EXPECT_TRUE(arena.reported(Why::NoGoal));
}

}  // namespace
}  // namespace backlot
