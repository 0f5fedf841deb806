#include "core/replay/breakpoint.h"
#include "core/replay/compare.h"
#include "core/replay/recording/recorder.h"
#include "core/replay/recording/recording.h"
#include "tests/cli/cli.h"
#include "tests/support/play.h"

#include <backlot/backlot.h>

namespace backlot::test {
namespace {

using testing::HasSubstr;

/// Slides each body east at a metre a second, whatever its driver does, and lets the test tamper with that.
struct SlidingGame {
    std::function<void(backlot_physics_step&)> tamper = [](backlot_physics_step&) {};

    static void step(void* game, backlot_physics_step* step) {
        for (backlot_body& body : std::span(step->bodies, step->body_count)) {
            body.motion.velocity[0] = 1;
            body.motion.position[0] += step->seconds;
        }
        static_cast<SlidingGame*>(game)->tamper(*step);
    }
};

class Embedding : public testing::Test {
protected:
    using Handle = std::unique_ptr<backlot_run, void (*)(backlot_run*)>;

    Handle load(const std::filesystem::path& file, bool ownPhysics) {
        const backlot_options options{sizeof options, 1, ownPhysics ? SlidingGame::step : nullptr, &game,
                                      nullptr};
        return {backlot_load(file.string().c_str(), &options, error.data(), error.size()), backlot_close};
    }

    static void advance(const Handle& run, int frames) {
        for (int frame = 0; frame < frames; ++frame) {
            ASSERT_EQ(backlot_step(run.get()), BACKLOT_OK) << backlot_error(run.get());
        }
    }

    Player replay(std::string_view name = "game.blrec") const {
        const auto recording = orThrow(Recording::open(dir / name));
        Progress progress;
        return orThrow(Player::open(compiled(recording->scene().setup), recording, {}, progress));
    }

    static bool verifies(const Player& player) {
        Progress progress;
        return !orThrow(verify(player.run(), {}, progress));
    }

    TempDir dir;
    const std::filesystem::path street = dir.write(
        "street.scene.json", sceneWith(fmt::format(R"({}, "focus": {{"follow": "car"}})", kStreet)));
    const std::string recording = (dir / "game.blrec").string();
    SlidingGame game;
    std::array<char, 400> error{};
};

TEST_F(Embedding, WithBulletARunIsTheSameAsInTheTools) {
    const Handle run = load(street, false);
    ASSERT_EQ(backlot_order(run.get(), R"({"actor": "car", "do": "cruise", "speed": 5})"), BACKLOT_OK);
    advance(run, 150);
    Play play(setupOf(street));
    play.order({.actor = "car", .action = Action::Cruise, .speed = 5});
    play.run(149 * kFrameSeconds);
    EXPECT_EQ(backlot_frame(run.get()), 150);
    EXPECT_EQ(backlot_hash(run.get()), hashOf(play.world));

    std::size_t count = 0;
    const backlot_pose* poses = backlot_poses(run.get(), &count);
    ASSERT_EQ(count, 1);
    EXPECT_EQ(poses->id, backlot_find(run.get(), "car"));
    EXPECT_EQ(std::tuple(poses->kind, poses->position[0], poses->speed),
              std::tuple(BACKLOT_VEHICLE, play.pose("car")->position.x, play.pose("car")->speed));
    EXPECT_STREQ(backlot_name(run.get(), poses->id), "car");
    EXPECT_EQ(backlot_status(run.get(), poses->id), play.status("car"));
    EXPECT_STREQ(backlot_name(run.get(), poses->id + 99), "");
}

TEST_F(Embedding, ItsVersionIsThatOfTheTools) {
    const Finished tool = runProgram({(binDir() / "backlot-cli").string(), "--version"}, dir / "");
    EXPECT_THAT(tool.out, HasSubstr(std::string(" ") + backlot_version() + "\n"));
}

TEST_F(Embedding, CallsWithNoRunFailOrGiveNothing) {
    std::size_t count = 7;
    EXPECT_EQ(backlot_step(nullptr), BACKLOT_FAILED);
    EXPECT_EQ(backlot_order(nullptr, "{}"), BACKLOT_FAILED);
    EXPECT_EQ(backlot_record(nullptr, nullptr), BACKLOT_FAILED);
    EXPECT_THAT(backlot_error(nullptr), HasSubstr("no run"));
    EXPECT_EQ(backlot_poses(nullptr, &count), nullptr);
    EXPECT_EQ(count + backlot_frame(nullptr) + backlot_hash(nullptr) + backlot_find(nullptr, "car"), 0);
    EXPECT_EQ(std::string(backlot_name(nullptr, 1)) + backlot_status(nullptr, 1), "");
    EXPECT_NE(backlot_poses(load(street, false).get(), nullptr), nullptr);
}

TEST_F(Embedding, AStepFromWithinThePhysicsIsRefused) {
    const Handle run = load(street, true);
    int refused = 0;
    game.tamper = [&](backlot_physics_step&) {
        refused += backlot_step(run.get()) == BACKLOT_FAILED ? 1 : 0;
    };
    advance(run, 10);
    EXPECT_GT(refused, 0);
    EXPECT_EQ(backlot_frame(run.get()), 10);
}

TEST_F(Embedding, ARecordingReplaysTheGamesPhysicsExactlyInAnyOrder) {
    std::vector<Hash> hashes;
    {
        const Handle run = load(street, true);
        ASSERT_EQ(backlot_record(run.get(), recording.c_str()), BACKLOT_OK);
        for (; hashes.size() <= 100; advance(run, 1)) {
            hashes.push_back(backlot_hash(run.get()));
        }
    }
    Player player = replay();
    for (const Frame frame : {90, 13, 100, 31, 30}) {
        player.seek(frame);
        EXPECT_EQ(hashOf(*player.world()), hashes[frame]) << frame;
        EXPECT_NEAR(player.world()->vehicles[0].position.x, -130 + secondsOf(frame), 1e-6);
    }
    const Result<Breakpoint> byTheGame =
        Breakpoint::parse(*player.assets(), "car.integration_summary.adapter == game");
    ASSERT_TRUE(byTheGame);
    EXPECT_TRUE(holds(*byTheGame->condition(), [&](const ValuePath& path) {
        return valueAt(*player.assets(), *player.world(), path);
    }));
    EXPECT_FALSE(player.run().posesOnly);
    EXPECT_TRUE(verifies(player));

    Progress progress;
    ASSERT_TRUE(saveSpan(player.run(), 40, 80, {}, {}, dir / "cut.blrec", progress));
    Player cut = replay("cut.blrec");
    cut.seek(77);
    EXPECT_EQ(hashOf(*cut.world()), hashes[77]);
    EXPECT_TRUE(verifies(cut));
}

TEST_F(Embedding, BulletStandsInAfterAChangeAndSaysSo) {
    const Handle run = load(street, true);
    advance(run, 10);
    backlot_record(run.get(), recording.c_str());
    advance(run, 110);
    backlot_record(run.get(), nullptr);
    Player player = replay();
    player.seek(60);
    EXPECT_FALSE(player.world()->physics.gameIsSilent);
    player.apply({.actor = "car", .action = Action::Stop});
    player.seek(120);
    EXPECT_TRUE(player.world()->physics.gameIsSilent);
    EXPECT_LT(player.world()->vehicles[0].speed, 0.1);
}

TEST_F(Embedding, TheGameIsToldTheControlsAndItsContactsBecomeCollisions) {
    const Handle run = load(street, true);
    backlot_record(run.get(), recording.c_str());
    advance(run, 60);
    game.tamper = [](backlot_physics_step& step) {
        EXPECT_GT(step.bodies->throttle, 0);
        EXPECT_NEAR(step.bodies->motion.position[2], step.bodies->ride_height, 0.01);
        step.contacts[step.contact_count++] = {step.bodies->id, 0, {-126, -1.75, 0.5}, {-1, 0, 0}, 9000};
    };
    advance(run, 1);
    backlot_record(run.get(), nullptr);
    const Player player = replay();
    std::vector<EventKind> kinds;
    for (std::size_t i = player.events().countThrough(60); i < player.events().size(); ++i) {
        kinds.push_back(player.events()[i].kind);
    }
    EXPECT_THAT(kinds, testing::Contains(EventKind::Collision));
}

TEST_F(Embedding, ImpossibleAnswersAreRefusedAndTheRunGoesOn) {
    const Handle run = load(street, true);
    const std::vector<std::pair<const char*, void (*)(backlot_physics_step&)>> faults{
        {"for car: its position", [](backlot_physics_step& step) { step.bodies->motion.position[1] = NAN; }},
        {"its axes", [](backlot_physics_step& step) { step.bodies->motion.axes[1][1] = -1; }},
        {"a contact", [](backlot_physics_step& step) { step.contact_count = 1; }}};
    for (const auto& [words, tamper] : faults) {
        game.tamper = tamper;
        EXPECT_EQ(backlot_step(run.get()), BACKLOT_FAILED);
        EXPECT_THAT(backlot_error(run.get()), HasSubstr(words));
    }
    game = {};
    advance(run, 1);
    EXPECT_EQ(backlot_frame(run.get()), 4);
}

TEST_F(Embedding, BadOrdersAndFilesGiveTheirCause) {
    const Handle run = load(street, false);
    for (const auto& [order, words] : {std::pair{"{", "line 1"},
                                       {R"({"actor": "car", "do": "fly"})", "do: "},
                                       {R"({"actor": "cat", "do": "stop"})", R"(the id "cat")"},
                                       {R"({"actor": "car", "do": "go_to"})", "target"},
                                       {R"({"actor": "car", "do": "stop", "sped": 1})", "sped"}}) {
        EXPECT_EQ(backlot_order(run.get(), order), BACKLOT_FAILED) << order;
        EXPECT_THAT(backlot_error(run.get()), HasSubstr(words));
    }
    EXPECT_EQ(backlot_record(run.get(), "game.txt"), BACKLOT_FAILED);
    EXPECT_FALSE(load(dir / "absent.scene.json", false));
    EXPECT_THAT(error.data(), HasSubstr("absent.scene.json: no such file"));
    EXPECT_EQ(backlot_load(nullptr, nullptr, error.data(), 5), nullptr);
    EXPECT_STREQ(error.data(), "back");
}

TEST_F(Embedding, ASceneThatNeedsImportersLoadsFromARecordingOfIt) {
    for (const char* name : {"crowd-concourse.scene.json", "import-sumo.scene.json"}) {
        const auto scene = sourceDir() / "samples" / name;
        EXPECT_FALSE(load(scene, false));
        EXPECT_THAT(error.data(), HasSubstr("backlot-cli cut"));
        ASSERT_EQ(runProgram({(binDir() / "backlot-cli").string(), "cut", scene.string(), "--from", "0",
                              "--to", "0", "-o", recording},
                             dir / "")
                      .status,
                  0);
        const Handle run = load(recording, false);
        ASSERT_TRUE(run) << error.data();
        advance(run, 30);
        Play play(setupOf(scene));
        play.run(1);
        EXPECT_EQ(backlot_hash(run.get()), hashOf(play.world));
    }
}

}  // namespace
}  // namespace backlot::test
