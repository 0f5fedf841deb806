#include "tests/crowd/conduct.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"

namespace backlot {
namespace {

using test::Play;

std::vector<Disc> discsOf(const CrowdState& state) {
    std::vector<Disc> discs;
    discs.reserve(state.size());
    for (std::size_t row = 0; row < state.size(); ++row) {
        discs.push_back({state.positionAt(row), state.radiusAt(row)});
    }
    return discs;
}

/// Under some part of it, since its middle may be over a riser or a crack.
bool hasFloorUnder(const Map& map, const Disc& disc) {
    return std::ranges::any_of(
        std::array<Vec2, 5>{{{0, 0}, {0.3, 0}, {-0.3, 0}, {0, 0.3}, {0, -0.3}}}, [&](Vec2 offset) {
            return std::ranges::any_of(map.meshes.floorsAt(Vec2(disc.centre) + offset),
                                       [&](double floor) { return std::abs(floor - disc.centre.z) < 0.4; });
        });
}

/// Runs until nearly all have arrived, and checks once a second that they keep apart and on the mesh.
void expectCrossing(const std::filesystem::path& mesh, CrowdSetup crowd, int seconds) {
    Setup setup = test::setupOf(mesh);
    const double count = crowd.count;
    setup.crowds = {std::move(crowd)};
    Play play(std::move(setup));
    EXPECT_FALSE(play.reported(Why::CrowdCutOff));
    EXPECT_GT(play.number("crowd.units.mean_to_go"), 50);
    for (int second = 0; second < seconds && play.number("crowd.crowd.arrived") < count; ++second) {
        play.run(1);
        const std::vector<Disc> discs = discsOf(play.world.crowd);
        ASSERT_LE(overlapsOf(discs).worst, 0.1) << "after " << second << " s";
        for (const Disc& disc : discs) {
            ASSERT_TRUE(hasFloorUnder(play.assets->map, disc)) << disc.centre.x << ", " << disc.centre.y;
        }
    }
    EXPECT_EQ(play.number("crowd.crowd.arrived"), count);
}

TEST(RealGround, ACrowdFindsItsWayThroughADungeon) {
    const std::filesystem::path file = test::sharedFile("data/mesh/dungeon.obj");
    SKIP_UNLESS_PRESENT(file);
    expectCrossing(file, crowdIn({10, -8}, {45, 8}, 200, pointAt(20, 80)), 300);
}

TEST(RealGround, ACrowdCrossesHillsFarFromTheOrigin) {
    const std::filesystem::path file = test::sharedFile("data/mesh/undulating.obj");
    SKIP_UNLESS_PRESENT(file);
    expectCrossing(file, crowdIn({5004, -5094}, {5030, -5068}, 300, pointAt(5080, -5018)), 200);
}

TEST(RealGround, ACrowdWalksThroughHelsinkiAmongTrafficUntouched) {
    const std::filesystem::path file = test::sharedFile("data/osm/helsinki.osm.pbf");
    SKIP_UNLESS_PRESENT(file);
    auto setup = test::setupOf(file);
    setup.trafficCount = 250;
    setup.crowds = {crowdIn({-150, -200}, {-50, -100}, 2000, pointAt(150, 100))};
    Play play(std::move(setup));
    const double toGo = play.number("crowd.units.mean_to_go");
    bool anyBraked = false;
    for (int look = 0; look < 120; ++look) {
        play.run(0.5);
        const std::vector<Disc> discs = discsOf(play.world.crowd);
        for (const Vehicle& vehicle : play.world.vehicles) {
            const Footprint body = vehicle.footprint(play.assets->setup.vehicleTypes[vehicle.type]);
            const auto isTouched = [&](const Disc& disc) {
                return std::abs(disc.centre.z - body.centre.z) < kOtherFloor &&
                       body.distanceTo(Vec2(disc.centre)) < disc.radius - 0.05;
            };
            ASSERT_FALSE(vehicle.id && std::ranges::any_of(discs, isTouched))
                << "at " << play.seconds() << " s";
            anyBraked = anyBraked ||
                        (vehicle.id &&
                         reasonOf(*play.assets, play.world, vehicle.id).other.kind() == EntityKind::Unit);
        }
    }
    EXPECT_TRUE(anyBraked);
    EXPECT_LT(play.number("crowd.units.mean_to_go"), toGo - 80);
}

}  // namespace
}  // namespace backlot
