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

inline CrowdSetup ofType(std::string type, CrowdSetup crowd, int team = 0) {
    crowd.type = std::move(type);
    crowd.team = team;
    return crowd;
}

inline std::size_t eastOf(const Arena& arena, double x, std::size_t crowd = 0) {
    return arena.countWhere([&](Vec3 at, std::size_t own) { return own == crowd && at.x > x; });
}

/// A wall from south to north, whose west face is at x = 0.
inline AuthoredMap wallWithGate(double width, double thickness, double half = 32, double middle = 0) {
    return groundWith(half, {block({0, middle + width / 2}, {thickness, half}),
                             block({0, -half}, {thickness, middle - width / 2})});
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
