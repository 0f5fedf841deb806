#include "core/base/random.h"
#include "core/replay/player.h"
#include "tests/support/play.h"
#include "tests/support/scenes.h"

#include <thread>

// Saving, and going on in a fresh process, is tested through the command line.

namespace backlot::test {
namespace {

constexpr Frame kFrames = 200;

class Replay : public testing::TestWithParam<std::filesystem::path> {
protected:
    std::vector<Hash> hashesWith(const EngineOptions& options) const {
        Play play(assets, options);
        std::vector<Hash> hashes{hashOf(play.world)};
        while (play.world.frame < kFrames) {
            play.step();
            hashes.push_back(hashOf(play.world));
        }
        return hashes;
    }

    std::shared_ptr<const Assets> assets = compiled(setupOf(GetParam()));
    std::vector<Hash> straight = hashesWith({.threads = 1});
};

TEST_P(Replay, RandomSeeksEqualStraightPlay) {
    Progress progress;
    Player player = Player::open(assets, {.history = {.recentFrames = 5}}, progress).value();
    Random random(1, {}, 0, "seek");
    for (int i = 0; i < 20; ++i) {
        const auto frame = static_cast<Frame>(random.below(kFrames));
        player.seek(frame);
        ASSERT_EQ(hashOf(*player.world()), straight[frame]) << "at frame " << frame;
        player.step();
        ASSERT_EQ(hashOf(*player.world()), straight[frame + 1]) << "after frame " << frame;
    }
}

TEST_P(Replay, ThreadsAndSimdTargetsLeaveHashesAlone) {
    EXPECT_EQ(hashesWith({.threads = 3}), straight);
    const std::vector<std::string> targets =
        assets->setup.crowds.empty() ? std::vector<std::string>{"scalar"} : simdTargets();
    for (const std::string& target : targets) {
        EXPECT_EQ(hashesWith({.threads = 2, .simd = target}), straight) << target;
    }
}

TEST_P(Replay, TwoRunsLiveSideBySideAndInspectionChangesNothing) {
    std::vector<Hash> beside;
    std::jthread other([&] { beside = hashesWith({.threads = 1}); });
    Play play(assets);
    while (play.world.frame < kFrames) {
        const std::vector<Pose> poses = posesIn(*assets, play.world);
        const EntityId probed = poses.at(play.world.frame * 7919 % poses.size()).id;
        ASSERT_FALSE(inspect(*assets, play.world, probed).empty());
        ASSERT_FALSE(statusOf(*assets, play.world, probed).empty());
        play.step();
    }
    other.join();
    EXPECT_EQ(hashOf(play.world), straight.back());
    EXPECT_EQ(beside, straight);
}

INSTANTIATE_TEST_SUITE_P(Every, Replay, testing::ValuesIn(sampleScenes()), nameOfSample);

}  // namespace
}  // namespace backlot::test
