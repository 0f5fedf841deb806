#include "tests/crowd/conduct.h"

namespace backlot {
namespace {

/// Walls, a vehicle, a stack, two sizes, a goal that moves, and enough groups for several threads.
std::unique_ptr<Arena> busyArena(int threads, std::string_view simd) {
    CrowdSetup chasers = crowdIn({20, 20}, {22, 22}, 150, "crowd");
    chasers.id = "chasers";
    chasers.radius = 0.3;
    return std::make_unique<Arena>(
        groundWith(32, {block({0, -12}, {3, 12}), {.outline = {{-20, 15}, {-12, 21}, {-16, 25}}}}),
        std::vector{crowdIn({-31, -31}, {-1, 31}, 1100, pointAt(18, 0)), chasers},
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

TEST(Determinism, AStateWhoseJamsAreComingContinuesAlike) {
    const AuthoredMap map = groundWith(160, {block({-60, -20}, {-58, 6})});
    const std::vector crowds{crowdIn({-75, -10}, {-61, 10}, 150, pointAt(150, 90))};
    Arena straight(map, crowds);
    Arena other(map, crowds);
    advance(straight, 30);
    while (straight.state.flows[0].dueIn < 2) {
        ASSERT_LT(straight.frame, 90);
        straight.step();
    }
    std::vector<std::pair<Frame, CrowdState>> saves;
    for (; straight.state.flows[0].dueIn > 0; straight.step()) {
        saves.emplace_back(straight.frame, straight.state);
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
