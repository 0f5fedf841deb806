#include "core/crowd/sites.h"
#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

/// Walls, a vehicle, a stack, three sizes, two ranks, a battle, a base that falls, waves, a goal that moves,
/// and enough groups for several threads.
std::unique_ptr<Arena> busyArena(int threads, std::string_view simd) {
    CrowdSetup chasers = crowdIn({20, 20}, {22, 22}, 150, "crowd");
    chasers.id = "chasers";
    chasers.radius = 0.3;
    CrowdSetup raiders = ofType("cavalry", crowdIn({6, -6}, {12, 6}, 12, "hut"), 2);
    raiders.id = "raiders";
    raiders.waves = 3;
    raiders.every = 70;
    CrowdSetup giants = ofType("giant", crowdIn({-28, -28}, {-20, -20}, 2, pointAt(20, 20)));
    giants.id = "giants";
    Building hut = block({0, -12}, {3, 12}, "hut");
    hut.team = 1;
    hut.health = 300;
    return std::make_unique<Arena>(
        groundWith(32, {hut, {.outline = {{-20, 15}, {-12, 21}, {-16, 25}}}}),
        std::vector{ofType("infantry", crowdIn({-31, -31}, {-1, 31}, 1100, pointAt(18, 0)), 1), chasers,
                    raiders, giants},
        CrowdScenery{.vehicles = {{{8, -18, 0}, directionOf(30), 2.25, 0.9}},
                     .keptClear = {{{-10, 0, 0}, directionOf(80), 8, 1.4}}},
        threads, simd);
}

void advance(Arena& arena, Frame to) {
    while (arena.frame < to) {
        arena.step();
    }
}

TEST(Determinism, EverySimdTargetAndThreadCountGivesTheSameHash) {
    const auto reference = busyArena(1, "best");
    const Hash start = reference->hash();
    advance(*reference, 200);
    ASSERT_NE(reference->hash(), start);
    ASSERT_TRUE(reference->reported(Why::BaseDestroyed));
    ASSERT_GT(reference->state.crowds[0].fallen, 0);
    for (const std::string& target : crowd::kernelTargets()) {
        const auto other = busyArena(2, target);
        advance(*other, 200);
        EXPECT_EQ(other->hash(), reference->hash()) << target;
    }
}

TEST(Determinism, AnyStateContinuesAlikeInAFreshOrAUsedSystem) {
    const auto straight = busyArena(1, "best");
    std::vector<std::pair<Frame, std::vector<std::byte>>> saves;
    for (const Frame frame : {10, 71, 158}) {
        advance(*straight, frame);
        Tables tables;
        straight->state.listTables(tables);
        saves.emplace(saves.begin(), frame, saveTables(tables));
    }
    advance(*straight, 240);

    const auto other = busyArena(2, "best");
    for (const auto& [frame, saved] : saves) {
        other->state = {};
        Tables tables;
        other->state.listTables(tables);
        ASSERT_TRUE(loadTables(tables, saved));
        other->frame = frame;
        advance(*other, 240);
        EXPECT_EQ(other->hash(), straight->hash()) << "from frame " << frame;
    }
}

TEST(Determinism, AStateWhoseFieldIsComingContinuesAlike) {
    const AuthoredMap map = groundWith(160, {block({-60, -20}, {-58, 6})});
    const std::vector crowds{crowdIn({-75, -10}, {-61, 10}, 150, pointAt(150, 90))};
    Arena straight(map, crowds);
    Arena other(map, crowds);
    advance(straight, 20);
    crowd::setGoal(straight.state, 0, CrowdGoal{.at = {120, 20, 0}});
    crowd::demolishBuilding(straight.state, 0, straight.events());
    while (straight.state.flows[0].dueIn < 4) {
        ASSERT_LT(straight.frame, 40);
        straight.step();
    }
    std::vector<std::pair<Frame, CrowdState>> saves;
    for (; straight.state.flows[0].dueIn > 0; straight.step()) {
        if (straight.frame % 3 == 0 || straight.state.flows[0].dueIn == 1) {
            saves.emplace_back(straight.frame, straight.state);
        }
    }
    advance(straight, 120);

    for (const auto& [frame, saved] : saves) {
        other.state = saved;
        other.frame = frame;
        advance(other, 120);
        EXPECT_EQ(other.hash(), straight.hash()) << "from frame " << frame;
    }
}

TEST(Kernels, AnUnknownTargetIsRefused) {
    EXPECT_FALSE(crowd::kernelsFor("mmx"));
    EXPECT_TRUE(crowd::kernelsFor("scalar"));
}

}  // namespace
}  // namespace backlot
