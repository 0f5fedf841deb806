#include "core/base/random.h"
#include "core/map/level/region.h"

#include <gtest/gtest.h>

namespace backlot {
namespace {

Shape box(Vec2 min, Vec2 max) {
    return shapeOf({min, max});
}

TEST(Region, MendsOutlines) {
    EXPECT_DOUBLE_EQ(areaOf(regionOf({{0, 0}, {2, 2}, {2, 0}, {0, 2}})), 2);
    EXPECT_DOUBLE_EQ(areaOf(regionOf({{0, 0}, {0, 2}, {0, 2}, {2, 0}, {0, 0}})), 2);
    EXPECT_TRUE(regionOf({}).empty());
    EXPECT_TRUE(regionOf({{0, 0}, {1, 1}, {2, 2}}).empty());
    EXPECT_TRUE(regionOf({{0, 0}, {1, NAN}, {2, 0}}).empty());
}

TEST(Region, GrowsWithRoundCornersAndShrinksToNothing) {
    const Region square{box({0, 0}, {10, 10})};
    EXPECT_NEAR(areaOf(offset(square, 1)), 140 + kPi, 0.05);
    EXPECT_NEAR(areaOf(offset(square, -1)), 64, 1e-9);
    EXPECT_TRUE(offset(square, -6).empty());
}

TEST(Region, TrianglesFillWhatIsLeftBetweenHolesThatTouch) {
    Random random(1, {}, 0, "holes");
    const Region square{box({0, 0}, {12, 12})};
    for (int round = 0; round < 100; ++round) {
        Region holes;
        for (int i = 0; i < 12; ++i) {
            const Vec2 corner(random.below(12), random.below(12));
            holes.push_back(box(corner, corner + Vec2(1 + random.below(2), 1)));
        }
        const Region rest = subtract(square, holes);
        EXPECT_NEAR(areaOf(rest) + areaOf(intersect(square, unite(holes))), 144, 1e-9);
        double area = 0;
        for (const auto& corners : triangulate(rest)) {
            area += signedArea(corners);
            EXPECT_TRUE(contains(rest, (corners[0] + corners[1] + corners[2]) / 3.0)) << round;
        }
        EXPECT_NEAR(area, areaOf(rest), 1e-6) << round;
    }
}

}  // namespace
}  // namespace backlot
