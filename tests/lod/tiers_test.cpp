#include "core/base/random.h"
#include "core/replay/player.h"
#include "tests/driving/roads.h"
#include "tests/support/paths.h"

namespace backlot::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A road from x = -1000 to 1000 through the focus.
const std::string kLong = R"(
    "nodes": [{"id": "w", "at": [-1000, 0]}, {"id": "e", "at": [1000, 0]}],
    "roads": [{"from": "w", "to": "e", "speed": 15}], "focus": {"at": [0, 0]}, )";

std::string parkedRow(int count, double first, double spacing) {
    std::string row;
    for (int i = 0; i < count; ++i) {
        row += fmt::format(R"({}{{"id": "v{}", "at": [{}, 20]}})", i > 0 ? ", " : "", i, first + i * spacing);
    }
    return R"("vehicles": [)" + row + "]";
}

Command focusOn(Target target) {
    return {.action = Action::Focus, .target = std::move(target)};
}

std::vector<Why> tierReasons(const Play& play) {
    std::vector<Why> reasons;
    for (const Event& event : play.events) {
        if (event.kind == EventKind::Tier) {
            reasons.push_back(event.because.reason);
        }
    }
    return reasons;
}

TEST(Tiers, ACarCrossesEveryBoundaryWithItsSpeedTrueAndItsOwnerUnchanged) {
    Play play(
        kLong +
        R"("vehicles": [{"id": "car", "at": [-500, -1.75], "speed": 15}], "script": [{"actor": "car", "do": "cruise"}])");
    play.run(1);
    const double serial = play.number("car.authority.serial");
    for (double x = play.number("car.x"); x < 500;) {
        play.step();
        const double moved = play.number("car.x") - std::exchange(x, play.number("car.x"));
        ASSERT_NEAR(moved * kFramesPerSecond, play.number("car.speed"), 0.05 * 15) << x;
        ASSERT_NEAR(play.number("car.speed"), 15, 0.1) << x;
    }
    EXPECT_THAT(tierReasons(play), ElementsAre(Why::FarFromFocus, Why::InDummyRing, Why::NearFocus,
                                               Why::LeftRealRing, Why::FarFromFocus));
    EXPECT_NEAR(play.eventsFor(Why::NearFocus)[0].because.value, 80, 1);
    EXPECT_NEAR(play.eventsFor(Why::LeftRealRing)[0].because.value, 95, 1);
    EXPECT_EQ(play.number("car.authority.serial"), serial);
}

/// How far a vehicle's first frame in a new tier is from where its old tier would have had it.
struct Departure {
    double distance = 0;
    double speed = 0;
    double heading = 0;
    int changes = 0;
    int inJunctions = 0;
    int turning = 0;

    void add(const Play& play, const Vehicle& changed, const Vehicle& kept, const Vehicle& before) {
        distance = std::max(distance, glm::distance(changed.position, kept.position));
        speed = std::max(speed, 1.0 * std::abs(changed.speed - kept.speed));
        heading =
            std::max(heading, std::abs(toDegrees(angleBetween(Vec2(changed.forward), Vec2(kept.forward)))));
        ++changes;
        inJunctions +=
            play.assets->map.lanes[play.world.driving.routes[play.world.slotOf(changed)].lanes[0]].isTurn()
                ? 1
                : 0;
        turning += std::abs(cross(before.forward, changed.forward)) > toRadians(0.1) ? 1 : 0;
    }
};

TEST(Tiers, AThousandChangesToAndFromRealInTownTrafficAreSeamless) {
    auto setup = setupOf(sourceDir() / "samples/town.scene.json");
    setup.crowds.clear();
    Play play(setup);
    Random random(1, {}, 0, "move the focus");
    EventSink ignored;
    Departure worst;
    play.run(10);
    while (worst.changes < 1000) {
        // The same frame again, with no change of tier allowed, is the course.
        const World before = play.world;
        World course = before;
        course.lod.tuning.changesPerFrame = 0;
        play.simulation.step(course, {}, ignored);
        const Command move =
            focusOn(Place{Vec2(before.vehicles[random.below(before.vehicles.size())].position)});
        play.step({&move, before.frame % 10 == 0 ? 1U : 0U});
        for (std::size_t slot = 0; slot < before.vehicles.size(); ++slot) {
            const Vehicle& now = play.world.vehicles[slot];
            if (now.id == before.vehicles[slot].id && now.tasks >= 0 &&
                (now.tier == Tier::Real) != (course.vehicles[slot].tier == Tier::Real)) {
                worst.add(play, now, course.vehicles[slot], before.vehicles[slot]);
            }
        }
    }
    EXPECT_LT(worst.distance, 0.05);
    EXPECT_LT(worst.speed, 0.2);
    EXPECT_LT(worst.heading, 1);
    EXPECT_GT(worst.inJunctions, 50);
    EXPECT_GT(worst.turning, 50);
    EXPECT_THAT(play.watch.faults, testing::IsEmpty());
    fmt::print("{} changes, {} in junctions, {} turning: at worst {:.1f} cm, {:.3f} m/s, {:.2f}°\n",
               worst.changes, worst.inJunctions, worst.turning, 100 * worst.distance, worst.speed,
               worst.heading);
}

TEST(Tiers, ASemiAndItsTrailerChangeTierInMidTurnWithTheirSpeedsTrue) {
    Play play(crossroads("uncontrolled") +
              R"("lod": {"tier": "dummy"}, "vehicles": [{"id": "rig", "type": "semi", "at": [-40, -1.75]}])");
    play.order(goTo("rig", {1.75, 60}));
    for (int frame = 1; frame < 600; ++frame) {
        const std::vector<Pose> before = posesIn(*play.assets, play.world);
        play.order({.actor = "rig", .action = frame / 11 % 2 == 0 ? Action::Unpin : Action::Pin});
        for (const Pose& was : before) {
            const Pose now = *poseOf(*play.assets, play.world, was.id);
            ASSERT_NEAR(now.speed, was.speed, 0.2) << frame;
            ASSERT_NEAR(glm::distance(now.position, was.position) * kFramesPerSecond, now.speed,
                        0.05 * now.speed + 0.05)
                << frame;
        }
    }
    EXPECT_GT(play.number("rig#trailer.y"), 10);
    EXPECT_GT(play.eventsFor(Why::TierForced).size(), 20);
}

TEST(Tiers, ACarThatNobodyDrivesBrakesAlikeInEach) {
    for (const char* tier : {"real", "dummy", "far"}) {
        Play play(
            kLong +
            fmt::format(
                R"("lod": {{"tier": "{}"}}, "vehicles": [{{"id": "car", "at": [0, -1.75], "speed": 15}}])",
                tier));
        play.run(3);
        EXPECT_NEAR(play.number("car.x"), square(15.0) / (2 * 8), 0.5) << tier;
    }
}

TEST(Tiers, TheNearestGetTheBudgetAndPinsOutrankIt) {
    Play play(kLong + parkedRow(6, 0, 12) + R"(, "lod": {"real_budget": 2, "dummy_budget": 3})");
    EXPECT_THAT(play.world.tierCounts(), ElementsAre(2, 3, 1));
    EXPECT_TRUE(play.holds(
        "v1.tier == real and v2.lod.hold == budget and v2.lod.reason == over_budget and v5.tier == far"));
    for (const char* id : {"v3", "v4", "v5"}) {
        play.order({.actor = id, .action = Action::Pin});
    }
    EXPECT_TRUE(play.holds(
        "v5.tier == real and v5.lod.pin == user and v5.lod.reason == pinned_by_user and v0.tier == dummy"));
    EXPECT_EQ(inspect(*play.assets, play.world)[1].find("overrun")->value, Value(std::int64_t{1}));
    for (const char* id : {"v3", "v4", "v5"}) {
        play.order({.actor = id, .action = Action::Unpin});
    }
    play.step();
    EXPECT_TRUE(play.holds("v0.tier == real and v1.tier == real and v5.tier != real"));
}

TEST(Tiers, ChangesAreSpreadOverFramesAndAWaveringFocusCausesNone) {
    Play play(kLong + parkedRow(8, 600, 6) + R"(, "lod": {"changes_per_frame": 2})");
    play.order(focusOn(Place{{600, 20}}));
    EXPECT_THAT(play.world.tierCounts(), ElementsAre(2, 0, 6));
    EXPECT_TRUE(play.holds("v7.lod.hold == change_limit"));
    play.run(1);
    play.order(focusOn(Place{{540, 20}}));
    play.run(1);
    const std::size_t changes = tierReasons(play).size();
    for (int i = 0; i < 20; ++i) {
        play.order(focusOn(Place{{540 + i % 2 * 6, 20}}));
    }
    EXPECT_EQ(tierReasons(play).size(), changes);
}

TEST(Tiers, TheFocusCanFollowAVehicle) {
    Play play(
        kLong +
        R"("vehicles": [{"id": "car", "at": [-900, -1.75]}], "script": [{"actor": "car", "do": "cruise"}])");
    play.order(focusOn("car"));
    play.run(20);
    EXPECT_TRUE(play.holds("car.tier == real and car.lod.distance < 1 and car.x > -750"));
}

TEST(Tiers, ARealCarThatIsOffItsLaneIsDemotedOnlyOnceItIsBack) {
    Play play(
        kLong +
        R"("vehicles": [{"id": "car", "at": [600, -8]}], "script": [{"actor": "car", "do": "cruise"}])");
    EXPECT_TRUE(play.runUntil("car.lod.reason == pinned_off_route and car.lod.pin == off_route", 1));
    EXPECT_TRUE(play.runUntil("car.lod.hold == off_lane", 15));
    EXPECT_TRUE(play.runUntil("car.tier == far", 15));
    EXPECT_NEAR(play.number("car.y"), -1.75, 0.5);
}

TEST(Tiers, AFarCarThinksEveryEighthFrameMovesInEachAndKeepsWithinItsGrant) {
    Play play(
        kLong +
        R"("lod": {"tier": "far"}, "vehicles": [{"id": "car", "at": [0, -1.75]}, {"id": "parked", "at": [120, -1.75]},
        {"id": "opposite", "at": [120, 1.75], "heading": 180}],
        "script": [{"actor": "car", "do": "cruise"}])");
    play.run(2);
    std::set<double> thoughts;
    for (int i = 0; i < 80; ++i) {
        const double x = play.number("car.x");
        play.step();
        thoughts.insert(play.number("car.lod.thought_at"));
        ASSERT_GT(play.number("car.x"), x);
        ASSERT_LT(play.world.frame - play.number("car.lod.thought_at"), 8);
    }
    EXPECT_LE(thoughts.size(), 11);

    // Even without brakes.
    play.order({.actor = "car", .action = Action::SetHandling, .brakeForce = 0});
    play.run(15);
    EXPECT_THAT(play.status("car"), HasSubstr("behind parked"));
    EXPECT_NEAR(play.number("car.x"), 120 - 4.5 - 0.25, 0.01);
    EXPECT_EQ(play.eventsFor(Why::TierForced).size(), 3);
}

TEST(Tiers, AFarCarThatIsTeleportedAKilometreShowsNoSpike) {
    Play play(
        kLong +
        R"("vehicles": [{"id": "car", "at": [-550, -1.75], "speed": 15}], "script": [{"actor": "car", "do": "cruise"}])");
    play.run(1);
    play.order({.actor = "car", .action = Action::Teleport, .target = Place{{465, -1.75}}});
    EXPECT_TRUE(play.holds("car.preview.updates == 1 and car.preview.distance == 0"));
    for (int i = 0; i < 300; ++i) {
        const double x = play.number("car.x");
        play.step();
        ASSERT_TRUE(play.holds("car.tier == far and car.speed <= 15.01"));
        ASSERT_NEAR(play.number("car.x"), x + 0.25, 0.26);
        ASSERT_NEAR(std::get<std::vector<double>>(play.value("car.control_writer.point"))[0], x, 8);
    }
    EXPECT_GT(play.number("car.speed"), 10);
}

TEST(Tiers, AllThreeAgreeOnATripsTime) {
    std::vector<double> seconds;
    for (const char* tier : {"real", "dummy", "far"}) {
        Play play(
            crossroads("all_way_stop") +
            fmt::format(R"("lod": {{"tier": "{}"}}, "vehicles": [{{"id": "car", "at": [-200, -1.75]}}])",
                        tier));
        play.order(goTo("car", {1.75, 150}));
        EXPECT_TRUE(play.runUntil("car.tasks.depth == 0 and car.y > 149.5 and car.y < 150.5", 90)) << tier;
        expectOrderly(play);
        seconds.push_back(play.seconds());
    }
    EXPECT_LT(std::ranges::max(seconds), 1.05 * std::ranges::min(seconds));
}

TEST(Tiers, ADummyIsPromotedBeforeARealCarStrikesIt) {
    Play play(
        kLong +
        R"("lod": {"tier": "dummy"}, "vehicles": [{"id": "car", "at": [0, -1.75], "speed": 25}, {"id": "target", "at": [60, -1.75]}],
        "script": [{"actor": "car", "do": "drive"}])");
    ASSERT_TRUE(play.runUntil("target.tier == real", 4));
    EXPECT_TRUE(play.holds("car.lod.pin == wheel and target.lod.pin == near_contact and target.lod.reason == "
                           "pinned_near_contact"));
    EXPECT_FALSE(play.reported(Why::StruckVehicle));
    ASSERT_TRUE(play.runUntil("target.speed > 10", 1));
    play.order({.actor = "car", .action = Action::Release});
    EXPECT_TRUE(play.holds("target.lod.pin == collision"));
    EXPECT_TRUE(play.runUntil("target.tier == dummy and target.x > 65", 15));
}

TEST(Tiers, APileUpWithATrailerSeeksToAnyFrameWithTheSameHash) {
    Play play(setupOf(sourceDir() / "samples/proving-ground.scene.json"));
    std::vector<Hash> hashes{hashOf(play.world)};
    while (play.seconds() < 12) {
        play.step();
        hashes.push_back(hashOf(play.world));
    }
    std::set<EntityId> struck;
    for (const Event& event : play.eventsFor(Why::StruckVehicle)) {
        struck.insert(event.who);
    }
    EXPECT_EQ(struck.size(), 20);
    EXPECT_TRUE(play.reported(Why::StruckLevel));

    Progress progress;
    Player player = Player::open(play.assets, {{.threads = 2}, {.recentFrames = 0}}, progress).value();
    for (Frame i = 0; i < 360; ++i) {
        const Frame frame = i * 137 % 360;
        player.seek(frame);
        ASSERT_EQ(hashOf(*player.world()), hashes[frame]) << frame;
    }
}

}  // namespace
}  // namespace backlot::test
