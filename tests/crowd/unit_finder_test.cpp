#include "core/base/random.h"
#include "core/crowd/unit_finder.h"
#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

TEST(UnitFinder, MeasuresToTheEdgeOfAUnitOnTheSameFloor) {
    const Arena arena(groundWith(16), {crowdIn({10, 0}, {10, 0}, 1)});
    const UnitFinder finder(arena.state);
    const std::optional<UnitAhead> ahead = finder.nearestIn({{0, 0, 0}, {1, 0}, 20, 1});
    ASSERT_TRUE(ahead);
    EXPECT_EQ(ahead->unit, EntityId(EntityKind::Unit, 0, 0));
    EXPECT_NEAR(ahead->distance, 9.5, 1e-6);
    EXPECT_NEAR(finder.nearestIn({{0, 1.3, 0}, {1, 0}, 20, 1})->distance, 9.6, 1e-6);
    EXPECT_FALSE(finder.nearestIn({{0, 1.6, 0}, {1, 0}, 20, 1}));
    EXPECT_FALSE(finder.nearestIn({{0, 0, 0}, {1, 0}, 9, 1}));
    EXPECT_FALSE(finder.nearestIn({{11, 0, 0}, {1, 0}, 20, 1}));
    EXPECT_FALSE(finder.nearestIn({{0, 0, 6}, {1, 0}, 20, 1}));
    EXPECT_FALSE(UnitFinder(CrowdState()).nearestIn({{0, 0, 0}, {1, 0}, 20, 1}));
}

TEST(UnitFinder, AgreesWithALookAtEveryUnit) {
    Arena arena(groundWith(64), {crowdIn(Vec2(-60), Vec2(40), 900, pointAt(50, 50))});
    arena.run(1);
    const UnitFinder finder(arena.state);
    Random random(1, {}, 0, "test");
    int hits = 0;
    for (int i = 0; i < 300; ++i) {
        const Corridor corridor{{random.between(-70, 70), random.between(-70, 70), 0},
                                directionOf(random.between(0, 360)),
                                random.between(1, 30),
                                1};
        const Vec2 side = leftOf(corridor.direction);
        const auto touchedWithin = [&](double length) {
            const Vec2 start(corridor.start);
            const Vec2 end = start + corridor.direction * length;
            const Outline strip{start - side, end - side, end + side, start + side};
            return arena.countWhere(
                       [&](Vec3 at, std::size_t) { return distanceOutside(strip, Vec2(at)) < 0.5; }) > 0;
        };
        const std::optional<UnitAhead> ahead = finder.nearestIn(corridor);
        ASSERT_EQ(ahead.has_value(), touchedWithin(corridor.length));
        if (ahead && ahead->distance > 0.01) {
            ++hits;
            EXPECT_TRUE(touchedWithin(ahead->distance + 0.005));
            EXPECT_FALSE(touchedWithin(ahead->distance - 0.005));
        }
    }
    EXPECT_GT(hits, 50);
}

}  // namespace
}  // namespace backlot
