#pragma once

#include "tests/crowd/arena.h"

#include <gtest/gtest.h>

namespace backlot {

inline CrowdSetup crowdIn(Vec2 low, Vec2 high, int count, Target goal = {}) {
    return {.id = "crowd", .count = count, .area = rectangle(low, high), .goal = std::move(goal)};
}

inline Target pointAt(double x, double y) {
    return Place{{x, y}};
}

/// What holds on every frame, even while a stack spreads.
inline void expectSmooth(const Conduct& conduct) {
    EXPECT_LE(conduct.inBuilding, 0.001);
    EXPECT_LE(conduct.offGround, 0.001);
    EXPECT_LE(conduct.inVehicle, 0.001);
    EXPECT_LE(conduct.fastest, 1.02);
    EXPECT_LE(conduct.sharpestTurn, 360);
    EXPECT_LE(conduct.turnAtRest, 0.001);
    EXPECT_LT(conduct.reversals * 1000, conduct.steps);
}

inline void expectOrderly(const Conduct& conduct) {
    expectSmooth(conduct);
    EXPECT_LE(conduct.overlaps.percentile99, 0.02);
    EXPECT_LE(conduct.overlaps.worst, 0.1);
}

}  // namespace backlot
