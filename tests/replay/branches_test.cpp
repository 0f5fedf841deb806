#include "core/base/random.h"
#include "core/replay/as_scene.h"
#include "core/replay/branches.h"
#include "core/replay/compare.h"
#include "core/scene/scene_file.h"
#include "tests/replay/runs.h"

namespace backlot::test {
namespace {

using namespace testing;

TEST(Branches, ACommandInThePastKeepsTheOriginalAndTheFirstDifferenceIsNamed) {
    Player player = errands();
    Branches branches;
    player.seek(300);
    const Hash original = player.hash();
    const std::vector<std::string> said = sentencesOf(player.run());
    EXPECT_FALSE(branches.give(player, {.actor = "van", .action = Action::Lock}));

    player.seek(90);
    ASSERT_TRUE(branches.give(player, {.actor = "car", .action = Action::Stop}));
    player.seek(300);
    EXPECT_NE(player.hash(), original);

    Player one = orThrow(Player::of(player.run()));
    Player other = orThrow(Player::of(branches.all()[0].run));
    Progress progress;
    const RunDifference difference = firstDifference(one, other, 0, 300, progress).value();
    EXPECT_EQ(difference.frame, 91);
    EXPECT_EQ(difference.entity, "car");
    EXPECT_THAT(difference.values, HasSubstr(" against "));

    branches.change(player, 0);
    EXPECT_EQ(player.hash(), original);
    EXPECT_EQ(sentencesOf(player.run()), said);
    EXPECT_EQ(player.run().commands->size(), 1) << "the lock is the original's";
}

TEST(Branches, EachIsTheRunOfItsOwnCommandsHoweverItWasReached) {
    Player player = errands({.budget = 40 * bytesIn(*errands().world())});
    Branches branches;
    Random random(1, {}, 0, "wander between branches");
    const auto below = [&](std::size_t count) { return static_cast<int>(random.below(count)); };
    constexpr std::array kActions{Action::Stop, Action::Cruise, Action::Pin, Action::Unpin, Action::SirenOn};
    for (int move = 0; move < 30; ++move) {
        player.seek(below(400));
        if (below(2) == 0) {
            branches.give(player, {.actor = "car", .action = kActions.at(below(kActions.size()))});
        } else {
            branches.change(player, below(branches.all().size()));
        }
    }
    ASSERT_GT(branches.all().size(), 4);
    for (int branch = 0; branch < std::ssize(branches.all()); ++branch) {
        branches.change(player, branch);
        player.seek(420);
        Player fresh = errands();
        fresh.schedule(*player.run().commands);
        fresh.seek(420);
        EXPECT_EQ(player.hash(), fresh.hash()) << branch;
        EXPECT_EQ(sentencesOf(player.run()), sentencesOf(fresh.run())) << branch;
    }
}

TEST(History, APinnedFrameOutlastsThinning) {
    Player player = errands({.budget = 12 * bytesIn(*errands().world()), .recentFrames = 0});
    player.seek(47);
    player.pin({47});
    player.seek(1500);
    ASSERT_GT(player.history().keyframeEvery, 60);
    EXPECT_TRUE(player.run().keyframes->contains(47));
    EXPECT_FALSE(player.run().keyframes->contains(30));
}

TEST(SavedRun, ItsSceneBringsAboutTheSameFrames) {
    Player player = errands();
    player.seek(50);
    player.apply({.actor = "ann", .action = Action::Cancel});
    player.seek(180);
    player.apply({.actor = "car", .action = Action::Drive, .steer = 0.1, .throttle = 0.7});
    player.seek(300);
    const std::string text = sceneText(sceneOfRun(player.run(), sceneOf(*player.assets())));
    Player again = playerOf(orThrow(readScene(text)).setup);
    again.seek(300);
    EXPECT_EQ(again.hash(), player.hash());
}

}  // namespace
}  // namespace backlot::test
