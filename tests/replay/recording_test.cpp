#include "core/base/random.h"
#include "core/replay/compare.h"
#include "core/replay/recording/recorder.h"
#include "core/replay/recording/recording.h"
#include "core/replay/run_inspect.h"
#include "core/replay/timeline/timeline_export.h"
#include "tests/replay/runs.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

#include <csignal>

namespace backlot::test {
namespace {

using namespace testing;
namespace fs = std::filesystem;

Player opened(const fs::path& file) {
    const auto recording = orThrow(Recording::open(file));
    Progress progress;
    return orThrow(Player::open(compiled(recording->scene().setup), recording, {{.threads = 1}}, progress));
}

std::optional<RunDifference> verified(const Player& player) {
    Progress progress;
    return orThrow(verify(player.run(), {.threads = 1}, progress));
}

class Recordings : public Test {
protected:
    void record(const Player& player, Frame first, Frame last, const Viewpoint& view = {}) {
        Progress progress;
        orThrow(recordSpan(player.run(), first, last, {}, view, file, progress));
    }

    /// As a build would whose `theirs` comes of the scene that this one makes the errands of.
    void recordInOtherBuild(Player& theirs) {
        Recorder recorder = orThrow(Recorder::create(file, *live.assets(), {}, theirs.hash()));
        for (; theirs.frame() <= 300; theirs.step()) {
            ASSERT_TRUE(recorder.add(theirs));
        }
    }

    std::string timelineOf(const Player& player) const {
        const std::array entities{idIn(player, "car"), idIn(player, "ann")};
        EXPECT_TRUE(exportTimeline(player.run(), entities, dir / "spans.csv"));
        return contentsOf(dir / "spans.csv");
    }

    void expectPosesOf(Player& expected, Player& shown) {
        for (const Frame frame : {287, 0, 133}) {
            expected.seek(frame);
            shown.seek(frame);
            for (const auto& [name, within] : {std::pair("car", 0.002), {"ann", 0.002}, {"folk#9", 0.01}}) {
                EXPECT_LT(glm::distance(poseIn(shown, name).position, poseIn(expected, name).position),
                          within)
                    << name << " at frame " << frame;
            }
        }
    }

    TempDir dir;
    fs::path file = dir / "run.blrec";
    Player live = errands();
};

TEST_F(Recordings, EveryFrameEventAndBookmarkComesBackAndTheRunGoesOn) {
    live.seek(100);
    live.apply({.actor = "car", .action = Action::SirenOn});
    live.seek(317);
    const Viewpoint view{
        120, "ann", Viewpoint::Camera{{1, 2, 3}, 40, 10, 35, true}, {{99, "naïve, \"odd\"", "car"}}};
    record(live, 0, 317, view);

    Player back = opened(file);
    ASSERT_FALSE(back.run().posesOnly);
    EXPECT_EQ(sentencesOf(back.run()), sentencesOf(live.run()));
    const Viewpoint& stored = back.run().recording->view();
    EXPECT_EQ(std::tie(stored.frame, stored.selected, stored.bookmarks),
              std::tie(view.frame, view.selected, view.bookmarks));
    EXPECT_EQ(stored.camera.value().pitch, 35);
    for (const Frame frame : {317, 5, 101, 450}) {
        live.seek(frame);
        back.seek(frame);
        EXPECT_EQ(back.hash(), live.hash()) << frame;
    }
    EXPECT_FALSE(verified(back));
}

TEST_F(Recordings, ASpanStandsAloneWithTheSpansThatHadBegun) {
    live.seek(40);
    live.apply({.actor = "van", .action = Action::SirenOn});
    record(live, 107, 250, {.bookmarks = {{10, "before"}, {110, "inside"}}});
    Player back = opened(file);
    EXPECT_EQ(back.frame(), 107);
    EXPECT_THAT(back.run().recording->view().bookmarks,
                ElementsAre(testing::Field(&Bookmark::note, "inside")));
    EXPECT_THAT(timelineOf(back), HasSubstr("\ncar,Tier,Real,"));
    live.seek(250);
    back.seek(250);
    EXPECT_EQ(back.hash(), live.hash());
    EXPECT_FALSE(verified(back));
}

TEST_F(Recordings, ItNeedsNoMeshBesideIt) {
    dir.write("deck.obj", "v -50 2 -50\nv -50 2 50\nv 50 2 50\nv 50 2 -50\nf 1 2 3 4\n");
    Player player = playerOf(setupOf(dir.write("deck.scene.json", sceneWith(R"(
        "meshes": [{"file": "deck.obj"}], "peds": [{"id": "ann", "at": [0, 0]}],
        "script": [{"actor": "ann", "do": "walk_to", "target": [9, 9]}])"))));
    record(player, 0, 90);
    fs::remove(dir / "deck.obj");
    Player back = opened(file);
    back.seek(120);
    EXPECT_NEAR(poseIn(back, "ann").position.z, 2, 0.1);
    EXPECT_FALSE(verified(back));
}

TEST_F(Recordings, AKilledWriterLeavesAllButItsLastSecond) {
    const auto writeAndDie = [&] {
        Recorder recorder = orThrow(Recorder::create(file, *live.assets(), {}, live.hash()));
        while (live.frame() <= 200 && recorder.add(live)) {
            live.step();
        }
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(writeAndDie(), KilledBySignal(SIGKILL), "");
    const Player back = opened(file);
    EXPECT_EQ(back.furthest(), 180);
    EXPECT_THAT(back.run().recording->scene().warnings, IsEmpty());
    EXPECT_FALSE(verified(back));
}

TEST_F(Recordings, ATruncatedFileOpensAsFarAsItIsIntactOrIsRefused) {
    record(live, 0, 600);
    const std::string whole = contentsOf(file);
    Frame reached = -1;
    for (std::size_t length = 0; length < whole.size(); length += whole.size() / 37) {
        const auto recording = Recording::open(dir.write("cut.blrec", whole.substr(0, length)));
        if (!recording) {
            EXPECT_EQ(reached, -1) << "a shorter one opened";
            EXPECT_THAT(recording.error().text(), ContainsRegex("cut.blrec: .*(damaged|empty)"));
            continue;
        }
        EXPECT_GE((*recording)->last(), reached);
        reached = (*recording)->last();
        EXPECT_THAT((*recording)->scene().warnings, SizeIs(1)) << length;
        Player back = opened(dir / "cut.blrec");
        back.seek(reached);
        live.seek(reached);
        EXPECT_EQ(back.hash(), live.hash());
    }
    EXPECT_GE(reached, 510);
}

TEST_F(Recordings, DamageAnywhereNeverShowsAWrongFrame) {
    record(live, 0, 150);
    const std::string whole = contentsOf(file);
    Random random(1, {}, 0, "damage a file");
    int openedCount = 0;
    for (int trial = 0; trial < 40; ++trial) {
        std::string damaged = whole;
        damaged.replace(random.below(whole.size() - 64), 64, 64, '\x5A');
        if (Recording::open(dir.write("bad.blrec", damaged))) {
            ++openedCount;
            Player back = opened(dir / "bad.blrec");
            back.seek(back.furthest());
            live.seek(back.frame());
            EXPECT_EQ(back.hash(), live.hash()) << trial;
        }
    }
    EXPECT_GT(openedCount, 5);
}

TEST_F(Recordings, OneWithOtherTuningShowsItsPosesTimelineAndKeyframes) {
    backlot::Setup tuned = setupWith(kErrands);
    std::ranges::find(tuned.vehicleTypes, "sedan", &VehicleType::name)->handling.traction = 0.25;
    Player theirs = playerOf(std::move(tuned));
    recordInOtherBuild(theirs);

    Player back = opened(file);
    ASSERT_TRUE(back.run().posesOnly);
    expectPosesOf(theirs, back);
    live.seek(back.frame());
    EXPECT_GT(glm::distance(poseIn(back, "car").position, poseIn(live, "car").position), 1);
    EXPECT_THAT(timelineOf(back), AllOf(HasSubstr("\ncar,Tier,Real,0,301,"), HasSubstr("Seat 0 of van")));
    const std::vector<Snapshot> snapshots = snapshotsIn(back.run(), *back.world(), idIn(back, "car"));
    EXPECT_TRUE(std::ranges::any_of(snapshots, [](const Snapshot& one) {
        const Entry* traction = one.find("handling_traction");
        return traction && traction->value == Value(0.25);
    }));

    back.seek(400);
    EXPECT_EQ(back.frame(), 300);
    EXPECT_FALSE(back.canStep());
    const RunDifference difference = verified(back).value();
    EXPECT_EQ(std::pair(difference.frame, difference.entity), std::pair(0, std::string("car")));
}

TEST_F(Recordings, OneThatStartsAlikeAndDepartsLaterIsFoundOut) {
    backlot::Setup tuned = setupWith(kErrands);
    tuned.script[2].frame += 10;
    Player theirs = playerOf(std::move(tuned));
    recordInOtherBuild(theirs);

    Player back = opened(file);
    EXPECT_TRUE(back.run().posesOnly);
    expectPosesOf(theirs, back);
    const RunDifference difference = verified(back).value();
    EXPECT_EQ(std::pair(difference.frame, difference.entity), std::pair(181, std::string("car")));
}

TEST_F(Recordings, ADamagedKeyframeIsNamedAndTheRunStaysExact) {
    record(live, 0, 90);
    EXPECT_EQ(opened(file).run().recording->firstDamage(), std::nullopt);
    ASSERT_TRUE(orThrow(recording::Database::open(file, recording::Database::Mode::Write))
                    .execute("UPDATE slices SET keyframe = zeroblob(100) WHERE last = 0"));
    const Player back = opened(file);
    EXPECT_FALSE(back.run().posesOnly);
    EXPECT_EQ(back.run().recording->firstDamage(), 0);
}

TEST_F(Recordings, ASpanThatIsNotFinishedLeavesTheOldFile) {
    dir.write("run.blrec", "old");
    Progress progress;
    progress.cancel();
    EXPECT_FALSE(saveSpan(live.run(), 0, 90, {}, {}, file, progress));
    EXPECT_EQ(contentsOf(file), "old");
    EXPECT_EQ(std::distance(fs::directory_iterator(dir / ""), {}), 1);
}

TEST_F(Recordings, ANewerVersionIsRefusedAndLeftAsItIs) {
    record(live, 0, 30);
    ASSERT_TRUE(orThrow(recording::Database::open(file, recording::Database::Mode::Write))
                    .execute("PRAGMA user_version = 99"));
    const std::string before = contentsOf(file);
    EXPECT_THAT(Recording::open(file).error().text(), HasSubstr("version 99 needs a newer Backlot"));
    EXPECT_EQ(contentsOf(file), before);
}

// The file is never made again: every later build must show it, whatever has become of the simulation.
TEST_F(Recordings, Version1OpensWhole) {
    fs::copy_file(sourceDir() / "tests/replay/fixtures/version-1.blrec", file);
    Player back = opened(file);
    EXPECT_THAT(back.run().recording->scene().warnings, IsEmpty());
    EXPECT_THAT(back.run().recording->view().bookmarks, ElementsAre(Bookmark{91, "Refused", "second"}));
    EXPECT_THAT(sentencesOf(back.run()), Contains(StartsWith("91: second cannot have seat 1")));
    ASSERT_EQ(back.furthest(), 300);
    back.seek(300);
    EXPECT_EQ(poseIn(back, "first").seat, 1);
    EXPECT_NEAR(poseIn(back, "car").position.y, -12, 0.01);
    EXPECT_THAT(back.run().recording->snapshotsAt(*back.assets(), 300, idIn(back, "car")), Not(IsEmpty()));
}

}  // namespace
}  // namespace backlot::test
