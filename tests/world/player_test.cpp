#include "core/replay/player.h"
#include "tests/support/play.h"

#include <gtest/gtest.h>

namespace backlot::test {
namespace {

Player playerWith(const HistoryOptions& history) {
    Progress progress;
    const auto assets = compiled(setupWith(R"(
        "nodes": [{"id": "w", "at": [-400, 0]}, {"id": "e", "at": [400, 0]}],
        "roads": [{"id": "main", "from": "w", "to": "e"}],
        "traffic": {"count": 10},
        "vehicles": [{"id": "car", "at": [-380, -1.75]}],
        "script": [{"actor": "car", "do": "cruise"}])"));
    return Player::open(assets, {{.threads = 1}, history}, progress).value();
}

TEST(Player, AStepBackThroughRecentFramesReturnsTheVeryWorldsThatWerePlayed) {
    Player player = playerWith({});
    std::vector<std::shared_ptr<const World>> played{player.world()};
    while (player.frame() < 100) {
        player.step();
        played.push_back(player.world());
    }
    for (Frame frame = 99; frame >= 40; --frame) {
        player.seek(frame);
        EXPECT_EQ(player.world(), played[frame]);
    }
    player.seek(7);
    EXPECT_NE(player.world(), played[7]);
    EXPECT_EQ(hashOf(*player.world()), hashOf(*played[7]));
    EXPECT_EQ(player.furthest(), 100);
}

TEST(Player, HistoryThinsToItsBudgetAndStillReachesEveryFrame) {
    Player roomy = playerWith({});
    const std::size_t budget = 5 * bytesIn(*roomy.world());
    Player tight = playerWith({.budget = budget});
    roomy.seek(900);
    tight.seek(900);
    EXPECT_EQ(roomy.history().keyframeEvery, 30);
    EXPECT_GT(tight.history().keyframeEvery, 120);
    EXPECT_LE(tight.history().bytes, budget);
    for (const Frame frame : {517, 3, 761}) {
        roomy.seek(frame);
        tight.seek(frame);
        EXPECT_EQ(hashOf(*tight.world()), hashOf(*roomy.world()));
    }
}

TEST(Player, SeekingRecordsNoEventTwice) {
    Player player = playerWith({});
    player.seek(600);
    const std::size_t events = player.events().size();
    player.seek(10);
    player.seek(600);
    EXPECT_GT(events, 10);
    EXPECT_EQ(player.events().size(), events);
}

TEST(Player, ACommandReplacesTheFutureAndIsReplayedAfterASeek) {
    Player player = playerWith({.recentFrames = 1});
    player.seek(300);
    const Hash undisturbed = hashOf(*player.world());
    player.seek(100);
    player.apply({.actor = "car", .action = Action::Stop});
    EXPECT_EQ(player.furthest(), 100);
    EXPECT_LE(player.events()[player.events().size() - 1].frame, 100);

    player.seek(110);
    const Hash braking = hashOf(*player.world());
    player.seek(300);
    EXPECT_NE(hashOf(*player.world()), undisturbed);
    player.seek(110);
    EXPECT_EQ(hashOf(*player.world()), braking);
}

TEST(Player, ACancelledSeekRestsOnAFrameThatItReached) {
    Player player = playerWith({});
    Progress progress;
    progress.cancel();
    EXPECT_FALSE(player.seek(1000000, &progress));
    EXPECT_EQ(player.frame(), 0);
}

TEST(World, ADifferenceIsNamedByTableRowAndField) {
    const World world = *playerWith({}).world();
    World changed = loadWorld(saveWorld(world)).value();
    EXPECT_FALSE(firstDifference(world, changed));
    changed.vehicles[3].slope = 0.5F;
    const Difference difference = firstDifference(world, changed).value();
    EXPECT_EQ(difference.table, "vehicles");
    EXPECT_EQ(difference.row, 3);
    EXPECT_EQ(difference.field, "slope");
    EXPECT_NE(hashOf(world), hashOf(changed));
}

TEST(World, EveryTruncationOfASaveIsRefused) {
    const std::vector<std::byte> saved = saveWorld(*playerWith({}).world());
    for (std::size_t size = 0; size < saved.size(); size += 37) {
        EXPECT_FALSE(loadWorld(std::span(saved).first(size))) << size;
    }
}

}  // namespace
}  // namespace backlot::test
