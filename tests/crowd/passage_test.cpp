#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

struct Passage {
    double rate = 0;          ///< Units a second, from the first that passed to the last.
    double longestPause = 0;  ///< s
    bool complete = false;
};

/// The first crowd passes eastwards, and any other westwards.
Passage watchPassage(Arena& arena, double thickness, double limit) {
    const auto passed = [&] {
        return arena.countWhere(
            [&](Vec3 at, std::size_t crowd) { return crowd == 0 ? at.x > thickness : at.x < 0; });
    };
    arena.secondsUntil([&] { return passed() > 0; }, limit);
    const Frame first = arena.frame;
    Passage passage;
    for (std::size_t most = 0; most < arena.state.size() && secondsOf(arena.frame) < limit;) {
        const double pause = arena.secondsUntil([&] { return passed() > most; }, limit);
        passage.longestPause = std::max(passage.longestPause, pause);
        most = std::max(most, passed());
        passage.complete = most == arena.state.size();
    }
    passage.rate = static_cast<double>(arena.state.size() - 1) / secondsOf(arena.frame - first);
    return passage;
}

AuthoredMap corridor(double width, double halfLength) {
    AuthoredMap map = groundWith(1, {block({-halfLength, width / 2}, {halfLength, 20}),
                                     block({-halfLength, -20}, {halfLength, -width / 2})});
    map.ground = Bounds{{-halfLength - 50, -20}, {halfLength + 50, 20}};
    return map;
}

TEST(Passage, AGateOfThreeMetresOrMorePassesAUnitAMetreASecond) {
    for (const auto& [width, thickness] : {std::pair(3.0, 0.3), {3.0, 6.0}, {6.0, 2.0}}) {
        SCOPED_TRACE(width);
        Arena arena(wallWithGate(width, thickness, 48), {crowdIn({-30, -13}, {-4, 13}, 400, pointAt(35, 0))});
        const Passage passage = watchPassage(arena, thickness, 200);
        EXPECT_TRUE(passage.complete);
        EXPECT_GE(passage.rate / width, 1);
        EXPECT_LE(passage.longestPause, 5);
    }
}

TEST(Passage, ANarrowGateIsFoundWhereverItLiesAndNeverClogs) {
    for (const double width : {1.2, 1.5, 2.0}) {
        for (const double middle : {0.0, 0.13, 0.25}) {
            Arena arena(wallWithGate(width, 1, 32, middle),
                        {crowdIn({-14, -5}, {-4, 5}, 50, pointAt(20, 0))});
            EXPECT_TRUE(watchPassage(arena, 1, 200).complete) << width << " m at " << middle;
        }
    }
}

TEST(Passage, AGapNarrowerThanAUnitIsNoWay) {
    for (const double middle : {0.0, 0.13, 0.25}) {
        const Arena arena(wallWithGate(0.95, 0.1, 32, middle),
                          {crowdIn({-14, -5}, {-4, 5}, 5, pointAt(20, 0))});
        EXPECT_EQ(arena.state.crowds[0].cutOff, 5) << middle;
    }
}

TEST(Passage, CrowdsTakeTurnsAtATwoWayGate) {
    for (const double width : {2.0, 4.0}) {
        Arena arena(wallWithGate(width, 2, 48), {crowdIn({-20, -7}, {-6, 7}, 120, pointAt(35, 0)),
                                                 crowdIn({8, -7}, {22, 7}, 120, pointAt(-35, 0))});
        expectOrderly(arena.run(30));
        EXPECT_TRUE(watchPassage(arena, 2, 300).complete) << width;
        EXPECT_TRUE(arena.reported(Why::CrowdTakesTurn));
    }
}

TEST(Passage, FourCrowdsWithGoalsOfTheirOwnShareATwoWayGate) {
    Arena arena(wallWithGate(3, 2, 48), {crowdIn({-22, 3}, {-10, 15}, 70, pointAt(35, 15)),
                                         crowdIn({-22, -15}, {-10, -3}, 70, pointAt(35, -15)),
                                         crowdIn({12, 3}, {24, 15}, 70, pointAt(-35, 15)),
                                         crowdIn({12, -15}, {24, -3}, 70, pointAt(-35, -15))});
    const auto passed = [&] {
        return arena.countWhere([](Vec3 at, std::size_t crowd) { return crowd < 2 ? at.x > 2 : at.x < 0; });
    };
    arena.secondsUntil([&] { return passed() == 280; }, 300);
    EXPECT_EQ(passed(), 280);
}

TEST(Passage, AGatheringJustBeyondAGateLeavesItFreeAndCoversItsGoal) {
    Arena arena(wallWithGate(3, 2, 48), {crowdIn({-30, -13}, {-4, 13}, 400, pointAt(13, 0))});
    EXPECT_TRUE(watchPassage(arena, 2, 200).complete);
    arena.run(25);
    EXPECT_EQ(arena.state.crowds[0].phase, CrowdPhase::Settled);
    EXPECT_GT(arena.countWhere([](Vec3 at, std::size_t) { return glm::distance(Vec2(at), Vec2(13, 0)) < 2; }),
              0);
}

TEST(Passage, CounterflowBetweenWallsNeverClogs) {
    for (const double width : {2.5, 6.0}) {
        const int count = static_cast<int>(width * 15);
        Arena arena(corridor(width, 32), {crowdIn({-30, -width / 2}, {-4, width / 2}, count, pointAt(65, 0)),
                                          crowdIn({4, -width / 2}, {30, width / 2}, count, pointAt(-65, 0))});
        expectOrderly(arena.run(20));
        const auto through = [&] {
            return std::cmp_equal(eastOf(arena, 32), count) && eastOf(arena, -32, 1) == 0;
        };
        EXPECT_LT(arena.secondsUntil(through, 280), 280) << width;
    }
}

TEST(Passage, TwoThousandSwapPlacesWithAsManyAndNoneStaysSealedIn) {
    const CrowdSetup west = crowdIn({-89, -29}, {-31, 29}, 2000, pointAt(60, 0));
    const CrowdSetup east = crowdIn({31, -29}, {89, 29}, 2000, pointAt(-60, 0));
    const auto secondsForShare = [](Arena& arena, double share) {
        const auto isThere = [](Vec3 at, std::size_t crowd) { return (crowd == 0 ? at.x : -at.x) > 25; };
        arena.secondsUntil(
            [&] {
                return static_cast<double>(arena.countWhere(isThere)) >=
                       share * static_cast<double>(arena.state.size());
            },
            200);
        return secondsOf(arena.frame);
    };
    Arena alone(groundWith(128), {west});
    Arena both(groundWith(128), {west, east});
    EXPECT_LT(secondsForShare(both, 0.99), 1.75 * secondsForShare(alone, 0.99));
    EXPECT_LT(secondsForShare(both, 1), 150);
}

TEST(Passage, AUnitGetsOutOfACrowdThatRestsAroundIt) {
    CrowdSetup late = crowdIn(Vec2(0), Vec2(0), 1, pointAt(40, 0));
    late.start = frameAt(20);
    Arena arena(groundWith(48), {crowdIn(Vec2(-16), Vec2(16), 600, pointAt(0, 0)), late});
    EXPECT_LT(arena.secondsUntil([&] { return eastOf(arena, 30, 1) == 1; }, 70), 70);
}

TEST(Pedestrians, ADoorPassesAsManyAsItDoesPeople) {
    for (const double width : {1.0, 1.5, 2.5}) {
        Arena arena(wallWithGate(width, 0.3),
                    {ofType("pedestrian", crowdIn({-10, -5}, {-1, 5}, 150, pointAt(22, 0)))});
        const Passage passage = watchPassage(arena, 0.3, 200);
        EXPECT_TRUE(passage.complete);
        EXPECT_NEAR(passage.rate / width, 1.6, 0.4) << width;
    }
}

TEST(Pedestrians, SpeedsInACorridorAreWeidmanns) {
    for (const double width : {3.0, 6.0}) {
        for (const auto& [density, speed] : {std::pair(0.5, 1.30), {1.0, 1.06}, {2.0, 0.61}, {3.0, 0.33}}) {
            const int count = static_cast<int>(60 * width * density);
            Arena arena(corridor(width, 64), {ofType("pedestrian", crowdIn({-60, -width / 2}, {0, width / 2},
                                                                           count, pointAt(90, 0)))});
            expectOrderly(arena.run(8));
            double sum = 0;
            const auto inMiddle = [](Vec3 at, std::size_t) { return std::abs(at.x + 32) < 12; };
            for (std::size_t row = 0; row < arena.state.size(); ++row) {
                sum += inMiddle(arena.state.positionAt(row), 0) ? arena.state.velocityAt(row).x : 0;
            }
            EXPECT_NEAR(sum / static_cast<double>(arena.countWhere(inMiddle)), speed, 0.2)
                << density << " a square metre between walls " << width << " m apart";
        }
    }
}

}  // namespace
}  // namespace backlot
