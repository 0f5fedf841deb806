#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

/// A packed column that marches east.
std::unique_ptr<Arena> column() {
    return std::make_unique<Arena>(groundWith(96),
                                   std::vector{crowdIn({-90, -4}, {-60, 4}, 230, pointAt(4000, 0))});
}

double meanOf(const Arena& arena, const std::function<double(std::size_t row)>& measure) {
    double sum = 0;
    for (std::size_t row = 0; row < arena.state.size(); ++row) {
        sum += measure(row);
    }
    return sum / static_cast<double>(arena.state.size());
}

double breadthAfter(double seconds, const std::function<void(CrowdTuning&)>& tune) {
    const std::unique_ptr<Arena> arena = column();
    arena->state.tuning.jamCost = 0;
    tune(arena->state.tuning);
    expectOrderly(arena->run(seconds));
    return meanOf(*arena, [&](std::size_t row) { return std::abs(arena->state.positionAt(row).y); });
}

TEST(Terms, AUnitWithMoreThanFourNeighboursSlowsAndRecovers) {
    const std::unique_ptr<Arena> arena = column();
    const auto congestion = [&] {
        return meanOf(*arena, [&](std::size_t row) { return arena->state.congestion[row]; });
    };
    const auto speed = [&] {
        return meanOf(*arena, [&](std::size_t row) { return arena->state.speedAt(row); });
    };
    arena->run(1);
    EXPECT_GT(congestion(), 0.5);
    EXPECT_LT(speed(), 2.5);
    arena->run(30);
    EXPECT_LT(congestion(), 0.2);
    EXPECT_GT(speed(), 2.8);
}

TEST(Terms, SideStepsFanAColumnOutAndMoreSoWhenTheyDrawNeighboursAlong) {
    const double plain = breadthAfter(4, [](CrowdTuning& tuning) { tuning.sideStep = 0; });
    const double alone = breadthAfter(4, [](CrowdTuning& tuning) { tuning.sideStepDraw = 0; });
    const double drawing = breadthAfter(4, [](CrowdTuning&) {});
    EXPECT_GT(alone, plain);
    EXPECT_GT(drawing, alone);
}

TEST(Terms, UnitsAtTheEdgeStepToTheFreeSideAndDrawOthersWithTwoThirds) {
    const std::unique_ptr<Arena> arena = column();
    arena->state.tuning.jamCost = 0;
    const CrowdState& state = arena->state;
    int outwards = 0;
    int inwards = 0;
    int drawn = 0;
    for (int look = 0; look < 10; ++look) {
        arena->run(0.1);
        for (std::size_t row = 0; row < state.size(); ++row) {
            const double share = state.sideStep[row] / state.tuning.sideStep * (state.y[row] > 0 ? 1 : -1);
            outwards += share > 0.99 ? 1 : 0;
            inwards += share < -0.99 ? 1 : 0;
            drawn += std::abs(share - 2.0 / 3) < 0.01 ? 1 : 0;
        }
    }
    EXPECT_GT(outwards, 10 + 5 * inwards);
    EXPECT_GT(drawn, 5);
}

TEST(Terms, ThePullKeepsNeighboursTogether) {
    const auto congestionWith = [](float cohesion) {
        const std::unique_ptr<Arena> arena = column();
        arena->state.tuning.cohesion = cohesion;
        expectOrderly(arena->run(15));
        return meanOf(*arena, [&](std::size_t row) { return arena->state.congestion[row]; });
    };
    EXPECT_GT(congestionWith(0.4F), 2 * congestionWith(0));
}

TEST(Terms, NoTermAtEitherEndOfItsRangeLetsUnitsOverlapOrEnterAWall) {
    for (const CrowdTerm& term : crowdTerms()) {
        for (const double value : {term.least, term.most}) {
            SCOPED_TRACE(term.key() + " " + std::to_string(value));
            Arena arena(wallWithGate(3, 1, 14),
                        {crowdIn({-11, -5}, {-1, 5}, 60, pointAt(8, 0)),
                         ofType("pedestrian", crowdIn({2, -3}, {6, 3}, 20, pointAt(-9, 0)))});
            arena.state.tuning.*term.member = static_cast<float>(value);
            const Conduct conduct = arena.run(6);
            EXPECT_LE(conduct.overlaps.worst, 0.02);
            EXPECT_LE(conduct.inBuilding, 0.001);
            EXPECT_LE(conduct.fastest, 1.02);
            EXPECT_NEAR(glm::length(arena.state.facingAt(0)), 1, 0.01);
        }
    }
}

double secondsForAGiantToCross(int rank, double infantrySpeed) {
    CrowdSetup infantry = crowdIn(Vec2(-26), Vec2(26), 1600);
    infantry.speed = infantrySpeed;
    CrowdSetup giant = ofType("giant", crowdIn({-34, 0.3}, {-34, 0.3}, 1, pointAt(44, 0.3)));
    giant.rank = rank;
    Arena arena(groundWith(48), {infantry, giant});
    expectOrderly(arena.run(15));
    return 15 + arena.secondsUntil([&] { return eastOf(arena, 34, 1) == 1; }, 90);
}

TEST(Ranks, AGiantPartsAStandingCrowdAndHardlyLosesTime) {
    constexpr double kFreeSeconds = 68.0 / 3;
    EXPECT_LT(secondsForAGiantToCross(1, 3), 1.1 * kFreeSeconds);
    EXPECT_GT(secondsForAGiantToCross(0, 3), 1.2 * kFreeSeconds);
}

TEST(Ranks, AGiantGoesRoundUnitsThatCannotMakeWay) {
    EXPECT_LT(secondsForAGiantToCross(1, 0), 60);
}

}  // namespace
}  // namespace backlot
