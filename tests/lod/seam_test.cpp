#include "core/physics/preview.h"
#include "tests/driving/roads.h"
#include "tests/support/paths.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

const std::string kDriving =
    kStraight + R"("focus": {"follow": "car"}, "vehicles": [{"id": "car", "at": [-200, -1.75], "speed": 10}],
    "script": [{"actor": "car", "do": "cruise"}])";

TEST(Preview, FollowsItsFormulaAndClampsItsInputs) {
    const Handling handling{1000, 2, 0.5F, 30};
    Preview preview{.speed = 10};
    advancePreview(preview, {.steer = -3, .throttle = 7, .brake = 0.5F}, handling, 0.5F);
    EXPECT_EQ(preview.speed, 10 + (5 * 2 - 8 * 0.5F * 0.5F) * 0.5F);
    EXPECT_EQ(preview.distance, 7);
    EXPECT_EQ(preview.steerAngle, -30);
    advancePreview(preview, {.throttle = 1, .reverse = true}, {.traction = -1}, 1);
    EXPECT_EQ(preview.distance, -7);
    advancePreview(preview, {.brake = 1}, handling, 100);
    EXPECT_EQ(preview.speed, 0);
    advancePreview(preview, {.throttle = 1, .handbrake = true}, handling, 2);
    EXPECT_EQ(preview.speed, 0);
    EXPECT_EQ(preview.updates, 4);
    EXPECT_EQ(preview.lastSlice, 2);
}

TEST(Preview, RunsNoPhysics) {
    // The null adapter would hold it still.
    Play play(kDriving + R"(, "lod": {"tier": "dummy"}, "adapter": "null")");
    play.run(5);
    EXPECT_GT(play.number("car.x"), -150);
    EXPECT_EQ(play.number("car.preview.updates"), 150);
    EXPECT_TRUE(play.world.physics.reals.empty());
}

TEST(Handling, AValueOutOfRangeIsRefusedByNameAndNothingIsStored) {
    const std::tuple<std::optional<double> Command::*, double, const char*> fields[] = {
        {&Command::mass, 2e9, "mass"},
        {&Command::traction, 10.1, "traction"},
        {&Command::brakeForce, 10.1, "brake force"},
        {&Command::lock, 91, "lock"}};
    Play play(kDriving);
    play.step();
    for (const auto& [field, tooMuch, name] : fields) {
        for (const double value : {-0.1, tooMuch, std::nan(""), kInfinity}) {
            Command command{.actor = "car",
                            .action = Action::SetHandling,
                            .mass = 7,
                            .traction = 7,
                            .brakeForce = 7,
                            .lock = 7};
            command.*field = value;
            play.events.clear();
            play.order(command);
            EXPECT_EQ(play.events.at(0).kind, EventKind::Refusal);
            EXPECT_THAT(sentenceOf(*play.assets, play.events[0]),
                        HasSubstr(fmt::format("refuses a {} of", name)));
            EXPECT_TRUE(play.holds("car.handling.mass == 1400 and car.handling.traction == 1 and "
                                   "car.handling.brake_force == 1 and car.handling.lock == 35"));
        }
    }
    play.order({.actor = "car",
                .action = Action::SetHandling,
                .mass = 0,
                .traction = 0,
                .brakeForce = 0,
                .lock = 0});
    EXPECT_TRUE(play.holds("car.handling.lock == 0 and car.handling.status == not_ready"));
}

TEST(Handling, AnEditTakesEffectInTheBodyAtOnce) {
    Play play(kDriving);
    play.order({.actor = "car", .action = Action::SetHandling, .traction = 0.1});
    play.run(2);
    EXPECT_NEAR(play.number("car.speed"), 11, 0.1);
}

TEST(Seam, InOrdinaryDrivingTheCopiesAgreeAndTheRevisionRisesEachFrame) {
    Play play(kDriving);
    EXPECT_TRUE(play.holds(
        "car.boundary_failure.preview_not_updated and car.integration_summary.cause == preview_never_ran"));
    for (int frame = 1; frame <= 100; ++frame) {
        const double bodySpeed = play.number("car.body.speed");
        play.step();
        ASSERT_EQ(play.number("car.pending_intent.revision"), frame);
        ASSERT_NEAR(play.number("car.preview.speed"), bodySpeed, 0.1);
        ASSERT_TRUE(play.holds("car.pre_render.preview_speed == car.pre_render.intent_speed"));
        ASSERT_TRUE(play.holds(
            "car.pre_render.preview_to_request == fresh and car.pre_render.request_to_intent == fresh"));
    }
    EXPECT_THAT(logLineOf(*play.assets, play.world, *play.assets->idOf("car")),
                HasSubstr("seam=ready_with_intent adapter=bullet verdict=accepted"));
}

TEST(Seam, UnderTheNullAdapterACarHoldsStillAndSaysWhy) {
    Play play(kDriving);
    play.run(1);
    const double x = play.number("car.x");
    play.order({.action = Action::Adapter, .adapter = AdapterKind::Null});
    play.run(1);
    EXPECT_EQ(play.number("car.x"), x);
    EXPECT_EQ(play.number("car.pending_intent.revision"), 31);
    EXPECT_EQ(play.status("car"), "car holds still: the null adapter has no physics");
    EXPECT_TRUE(play.holds(
        "car.integration_summary.verdict == unavailable and car.integration_summary.request_mass == 1400"));

    play.order({.actor = "car", .action = Action::ClearHandling});
    EXPECT_TRUE(
        play.holds("car.integration_summary.verdict == skipped and car.integration_summary.reason == "
                   "incomplete_request and "
                   "car.boundary_failure.missing_handling and not car.boundary_failure.invalid_handling"));
    play.order({.actor = "car", .action = Action::SetHandling});
    play.order({.action = Action::Adapter, .adapter = AdapterKind::Bullet});
    EXPECT_TRUE(play.runUntil("car.speed > 5", 4));
}

template <class Enum>
void expectAllSeen(const std::set<std::string>& seen, const std::string& path, std::size_t first = 0) {
    for (const std::string& key : std::span(keysOf<Enum>()).subspan(first)) {
        EXPECT_TRUE(seen.contains(fmt::format("{}={}", path, key))) << path << " never is " << key;
    }
}

/// Each keyword that a vehicle's snapshots show, as SNAPSHOT.FIELD=VALUE, and each flag that is set.
void noteValues(const Play& play, std::set<std::string>& seen) {
    for (const Vehicle& vehicle : play.world.vehicles) {
        for (const Snapshot& snapshot : inspect(*play.assets, play.world, vehicle.id)) {
            for (const Entry& entry : snapshot.entries) {
                if (const auto* word = std::get_if<Keyword>(&entry.value)) {
                    seen.insert(fmt::format("{}.{}={}", snapshot.name, entry.key, word->key));
                } else if (entry.value == Value(true)) {
                    seen.insert(fmt::format("{}.{}", snapshot.name, entry.key));
                }
            }
        }
    }
}

TEST(Seam, TheFaultsSampleReachesEveryStatusReasonSummaryAndFlag) {
    Play play(setupOf(sourceDir() / "samples/seam-faults.scene.json"));
    std::set<std::string> seen;
    for (; play.seconds() < 17; play.run(0.5)) {
        noteValues(play, seen);
    }
    expectAllSeen<SeamSummary>(seen, "integration_summary.summary");
    expectAllSeen<Verdict>(seen, "integration_summary.verdict", 1);
    expectAllSeen<AdapterReason>(seen, "integration_summary.reason");
    // No scene can bring a game's adapter. The tests of embedding reach it.
    seen.insert("integration_summary.adapter=game");
    expectAllSeen<AdapterTag>(seen, "integration_summary.adapter");
    expectAllSeen<HandlingStatus>(seen, "handling.status");
    expectAllSeen<IntentWrite>(seen, "pending_intent.last_write");
    expectAllSeen<CopyState>(seen, "pre_render.preview_to_request", 1);
    expectAllSeen<CopyState>(seen, "pre_render.request_to_intent");
    for (const char* flag : {"invalid_handle", "missing_source", "missing_handling", "invalid_handling",
                             "preview_not_updated", "adapter_refused", "write_refused", "missing_intent"}) {
        EXPECT_TRUE(seen.contains(std::string("boundary_failure.") + flag)) << flag;
    }
    for (auto reason = static_cast<int>(Why::IntentAccepted); reason <= static_cast<int>(Why::CopiesAgree);
         ++reason) {
        EXPECT_TRUE(play.reported(static_cast<Why>(reason))) << keyOf(static_cast<Why>(reason));
    }
    EXPECT_EQ(sentenceOf(*play.assets, play.eventsFor(Why::IntentLags).at(0)),
              "late has a stale intent, 2 updates behind its request; the adapter allows 1");
}

TEST(Inspection, EveryTierHasEverySnapshotAndWhatItLacksIsNeverZero) {
    for (const std::string tier : {"real", "dummy", "far"}) {
        Play play(fmt::format(R"({}, "lod": {{"tier": "{}"}})", kDriving, tier));
        for (int round = 0; round < 2; ++round, play.run(1)) {
            std::set<std::string> names;
            for (const Snapshot& snapshot : inspect(*play.assets, play.world, *play.assets->idOf("car"))) {
                names.insert(snapshot.name);
            }
            EXPECT_THAT(names,
                        testing::IsSupersetOf({"identity", "lod", "seats", "reservations", "doors",
                                               "authority", "controls", "tasks", "route", "avoidance",
                                               "handling", "preview", "body", "boundary_failure",
                                               "integration_summary", "pending_intent", "pre_render"}));
        }
        for (const char* path :
             {"car.body.front_left_suspension", "car.pending_intent.revision", "car.pre_render.summary"}) {
            EXPECT_EQ(play.value(path) == Value(std::string("not simulated")), tier != "real")
                << tier << " " << path;
        }
    }
}

}  // namespace
}  // namespace backlot::test
