#include "tests/crowd/conduct.h"
#include "tests/support/play.h"

#include <gmock/gmock.h>

namespace backlot {
namespace {

using test::Play;
using testing::HasSubstr;

const std::string kTwoBases = R"("ground": [[-60, -30], [60, 30]], "buildings": [
    {"id": "west", "outline": [[-55, -5], [-45, -5], [-45, 5], [-55, 5]], "team": 1, "health": 2000},
    {"id": "east", "outline": [[45, -5], [55, -5], [55, 5], [45, 5]], "team": 2, "health": 2000}],)";

std::size_t fallenWhenTeamsMeet(int first, int second) {
    Arena arena(groundWith(32), {ofType("infantry", crowdIn({-20, -6}, {-8, 6}, 80, pointAt(20, 0)), first),
                                 ofType("infantry", crowdIn({8, -6}, {20, 6}, 80, pointAt(-20, 0)), second)});
    expectOrderly(arena.run(15));
    return 160 - arena.state.size();
}

TEST(Battle, OnlyDifferentTeamsOtherThanZeroFight) {
    EXPECT_GT(fallenWhenTeamsMeet(1, 2), 20);
    EXPECT_EQ(fallenWhenTeamsMeet(1, 1), 0);
    EXPECT_EQ(fallenWhenTeamsMeet(0, 2), 0);
}

TEST(Battle, EnemiesThatSeeEachOtherThroughASlitGoRound) {
    Play play(R"("ground": [[-60, -40], [60, 40]],
        "buildings": [{"outline": [[-1.5, 0.35], [1.5, 0.35], [1.5, 12], [-1.5, 12]]}, {"outline": [[-1.5, -20], [1.5, -20], [1.5, -0.35], [-1.5, -0.35]]}],
        "crowds": [{"id": "a", "count": 1, "area": [[-3, 0], [-3, 0]], "team": 1, "goal": [40, 0]},
                   {"id": "b", "count": 1, "area": [[3, 0], [3, 0]], "team": 2, "goal": [-40, 0]}])");
    EXPECT_TRUE(play.runUntil("a.crowd.fallen == 1", 30));
}

TEST(Battle, VictorsMakeForAnEnemyThatIsYetToCome) {
    Play play(kTwoBases +
              R"("crowds": [{"id": "a", "count": 60, "area": [[25, -6], [37, 6]], "team": 1, "goal": "east"},
        {"id": "b", "count": 5, "area": [[0, 20], [4, 24]], "team": 2, "start": 40}])");
    EXPECT_TRUE(play.runUntil("b.crowd.fallen == 5", 70));
}

TEST(Battle, DamageIsTakenAtItsRateAndFromItsRange) {
    Play play(R"("ground": [[-30, -30], [30, 30]],
        "unit_types": [{"id": "tower", "speed": 0, "damage": 10, "range": 8}, {"id": "dummy", "speed": 0, "damage": 0}],
        "crowds": [{"id": "tower", "type": "tower", "count": 1, "area": [[0, 0], [0, 0]], "team": 1},
                   {"id": "near", "type": "dummy", "count": 1, "area": [[8.5, 0], [8.5, 0]], "team": 2},
                   {"id": "far", "type": "dummy", "count": 1, "area": [[0, 9.5], [0, 9.5]], "team": 2}])");
    play.run(4);
    EXPECT_NEAR(play.number("near#0.unit.health"), 60, 0.01);
    EXPECT_THAT(play.status("tower#0"), HasSubstr("fights near#0"));
    play.run(7);
    EXPECT_FALSE(play.pose("near#0"));
    EXPECT_THAT(play.status("near#0"), HasSubstr("fell in battle"));
    EXPECT_THAT(play.status("near"), HasSubstr("has no units left"));
    EXPECT_EQ(play.number("far#0.unit.health"), 100);
    EXPECT_EQ(play.value("tower#0.unit.state"), Value(Keyword{"standing"}));
}

TEST(Battle, AUnitLeavesItsWayForAnEnemyInSightButNotOneBehindAWall) {
    for (const bool walled : {false, true}) {
        CrowdSetup victim = ofType("pedestrian", crowdIn({0, 4}, {0, 4}, 1), 2);
        Arena arena(
            groundWith(32, walled ? std::vector{block({-20, 2}, {20, 2.2})} : std::vector<Building>()),
            {ofType("infantry", crowdIn({-15, 0}, {-15, 0}, 1, pointAt(15, 0)), 1), victim});
        arena.run(20);
        EXPECT_EQ(arena.state.crowds[1].fallen, walled ? 0 : 1);
        EXPECT_EQ(arena.state.crowds[0].arrived, 1);
    }
}

TEST(Battle, TheStrongerTeamRazesTheBaseWhichEndsItsWavesAndHuntsDownTheRest) {
    Play play(kTwoBases + R"("crowds": [
        {"id": "red", "count": 300, "area": [[-40, -12], [-16, 12]], "team": 1, "goal": "east"},
        {"id": "blue", "count": 10, "team": 2, "goal": "west", "base": "east", "waves": 100, "every": 8},
        {"id": "hermits", "count": 4, "area": [[-30, 26], [-24, 28]], "team": 2}])");
    ASSERT_TRUE(play.runUntil("east.building.health < 2000", 90));
    EXPECT_THAT(play.status("east"), HasSubstr("attacked by red"));
    ASSERT_TRUE(play.runUntil("east.building.state == fallen", 60));
    ASSERT_TRUE(play.runUntil("blue.crowd.units == 0 and hermits.crowd.units == 0", 120));
    play.run(10);
    EXPECT_TRUE(play.reported(Why::CrowdTurnsTo));
    EXPECT_TRUE(play.reported(Why::CrowdWavesEnd));
    EXPECT_THAT(play.status("red"), HasSubstr("no enemy is left"));
    EXPECT_EQ(play.value("west.building.state"), Value(Keyword{"standing"}));
}

TEST(Battle, ATeamLeavesItsOwnBaseAlone) {
    Play play(
        kTwoBases +
        R"("crowds": [{"id": "red", "count": 30, "area": [[-40, -4], [-32, 4]], "team": 1, "goal": "west"}])");
    ASSERT_TRUE(play.runUntil("red.crowd.phase == settled", 40));
    EXPECT_EQ(play.number("west.building.health"), 2000);
}

}  // namespace
}  // namespace backlot
