#include "tests/driving/roads.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

const std::string kReal = R"("lod": {"tier": "real"}, )";

TEST(RealDriving, EveryTypeHoldsItsLaneThroughTownTurns) {
    for (const char* type : {"sedan", "coupe", "taxi", "police", "van", "truck", "bus", "semi"}) {
        for (const double side : {-1, 1}) {
            SCOPED_TRACE(fmt::format("{} to side {}", type, side));
            Play play(crossroads("uncontrolled") + kReal +
                      fmt::format(R"("vehicles": [{{"id": "v", "type": "{}", "at": [-80, -1.75]}}])", type));
            play.order(goTo("v", {1.75 * side, 80 * side}));
            EXPECT_TRUE(play.runUntil("v.route.offset > 0.4 or v.tasks.depth == 0", 60));
            EXPECT_NEAR(play.number("v.y"), 80 * side, 0.5);
        }
    }
}

TEST(RealDriving, ATrailerTakesTheSameLineInEveryTierAndMeetsNobody) {
    std::vector<Vec3> corners;
    for (const char* tier : {"real", "dummy", "far"}) {
        const std::string scene =
            crossroads("uncontrolled") +
            fmt::format(
                R"("lod": {{"tier": "{}"}}, "vehicles": [{{"id": "rig", "type": "semi", "at": [-60, -1.75]}}],
            "script": [{{"actor": "rig", "do": "go_to", "target": [1.75, 80]}}])",
                tier);
        Play alone(scene);
        ASSERT_TRUE(alone.runUntil(
            "rig#trailer.y > 5 and rig#trailer.vehicle == rig and rig#trailer.hitch.angle > 10", 40))
            << tier;
        corners.push_back(alone.pose("rig#trailer")->position);

        Play busy(scene + R"(, "traffic": {"count": 16})");
        EXPECT_TRUE(busy.runUntil("rig.y > 79", 150)) << busy.status("rig");
        EXPECT_THAT(busy.watch.faults, testing::Each(HasSubstr("rig jumps"))) << tier;
    }
    EXPECT_LT(glm::distance(corners[0], corners[1]), 0.4);
    EXPECT_LT(glm::distance(corners[2], corners[1]), 0.4);
}

TEST(RealDriving, AFollowerOfASteadyCarNeverBrakes) {
    Play play(
        R"("nodes": [{"id": "w", "at": [-200, 0]}, {"id": "e", "at": [900, 0]}], "roads": [{"from": "w", "to": "e"}],
        "lod": {"tier": "dummy"},
        "vehicles": [{"id": "lead", "at": [-60, -1.75], "speed": 12}, {"id": "car", "at": [-95, -1.75], "speed": 8}],
        "script": [{"actor": "lead", "do": "cruise", "speed": 12}, {"actor": "car", "do": "go_to", "target": "lead"}])");
    EXPECT_FALSE(play.runUntil("car.controls.brake > 0.05", 30));
    EXPECT_NEAR(play.number("car.speed"), 12, 0.3);
}

TEST(RealDriving, RemovingATractorRemovesItsTrailer) {
    Play play(
        kStraight +
        R"("vehicles": [{"id": "a", "type": "semi", "at": [0, -1.75]}, {"id": "b", "type": "semi", "at": [50, -1.75]}])");
    play.order({.actor = "a", .action = Action::Remove});
    play.order({.actor = "b", .action = Action::Teleport, .target = Place{{-50, -1.75}}});
    play.run(1);
    EXPECT_FALSE(play.pose("a#trailer"));
    EXPECT_NEAR(play.number("b#trailer.x"), -56.7, 0.1);
}

const std::string kHill = R"(
    "nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [150, 0, 15]}, {"id": "c", "at": [300, 0]}, {"id": "d", "at": [400, 0]}],
    "roads": [{"from": "a", "to": "b"}, {"from": "b", "to": "c"}, {"from": "c", "to": "d"}], )" +
                          kReal;

TEST(ControlWriter, StartsUphillWithoutRollingBackAndHoldsItsSpeedDownhill) {
    Play play(
        kHill +
        R"("vehicles": [{"id": "car", "at": [50, -1.75, 5]}], "script": [{"actor": "car", "do": "cruise", "speed": 10}])");
    EXPECT_FALSE(play.runUntil("car.speed < -0.05 or car.speed > 10.1", 22));
    EXPECT_TRUE(play.holds("car.x > 200 and car.speed > 9.9 and car.controls.brake > 0"));
}

TEST(ControlWriter, CutsTheThrottleForEachOfItsReasons) {
    Play descent(
        kHill +
        R"("vehicles": [{"id": "car", "at": [200, -1.75, 10], "aggression": 0}], "script": [{"actor": "car", "do": "cruise"}])");
    EXPECT_TRUE(descent.runUntil("car.control_writer.cut == slope and car.controls.throttle > 0", 2));

    Play bend(crossroads("uncontrolled") +
              R"("vehicles": [{"id": "car", "at": [-12, -1.75], "aggression": 0}])");
    bend.order(goTo("car", {1.75, 80}));
    EXPECT_TRUE(bend.runUntil("car.control_writer.cut == smoothing", 1));
    EXPECT_TRUE(bend.runUntil("car.control_writer.cut == steering", 10));

    // A bump throws it into the air.
    Play jump(
        kReal +
        R"("nodes": [{"id": "a", "at": [0, 0]}, {"id": "b", "at": [300, 0]}], "roads": [{"from": "a", "to": "b"}],
        "vehicles": [{"id": "car", "at": [50, -1.75]}], "script": [{"actor": "car", "do": "cruise"}])");
    jump.run(1);
    jump.world.physics.reals[0].body.velocity.z = 4;
    EXPECT_TRUE(jump.runUntil("car.control_writer.cut == traction and car.controls.throttle == 0", 1));

    Play shove(
        kStraight + kReal +
        R"("vehicles": [{"id": "car", "at": [0, -1.75]}, {"id": "rammer", "at": [1, -20], "heading": 90, "speed": 14}],
        "script": [{"actor": "car", "do": "cruise", "priority": 150}, {"actor": "rammer", "do": "drive"}])");
    EXPECT_TRUE(shove.runUntil("car.control_writer.cut == slip", 3));
}

TEST(ControlWriter, OnlyAnAggressiveDriverPullsTheHandbrakeToTurn) {
    for (const double aggression : {0.5, 1.0}) {
        Play play(
            kStraight + kReal +
            fmt::format(
                R"("vehicles": [{{"id": "car", "at": [0, -8], "heading": 80, "speed": 14, "aggression": {}}}],
            "script": [{{"actor": "car", "do": "cruise"}}])",
                aggression));
        EXPECT_EQ(play.runUntil("car.controls.handbrake and car.speed > 5", 2), aggression == 1);
    }
}

TEST(RealDriving, ACarThatGetsNowhereSaysWhatStopsIt) {
    const std::string walled =
        kStraight + kReal +
        R"("buildings": [{"id": "depot", "outline": [[20, -9], [30, -9], [30, 9], [20, 9]]}],
        "vehicles": [{"id": "car", "at": [0, -1.75]}])";
    Play pushing(walled);
    pushing.order({.actor = "car", .action = Action::Drive, .throttle = 0.3});
    pushing.run(15);
    EXPECT_EQ(pushing.status("car"), "car gets nowhere: it is pushing against the level");

    Play seeing(walled);
    seeing.order({.actor = "car", .action = Action::Cruise});
    seeing.run(15);
    EXPECT_THAT(seeing.status("car"), testing::EndsWith("and has no room beside depot"));
    EXPECT_TRUE(seeing.runUntil("car.x < -40", 60)) << seeing.status("car");
    EXPECT_FALSE(seeing.reported(Why::StruckLevel));

    Play steep(kHill + R"("vehicles": [{"id": "car", "at": [50, -1.75, 5]}],
        "script": [{"actor": "car", "do": "cruise"}, {"actor": "car", "do": "set_handling", "traction": 0.1}])");
    EXPECT_FALSE(steep.runUntil("car.speed < -0.5", 2.5));
    EXPECT_EQ(steep.status("car"), "car gets nowhere: the slope is 10%, and its traction climbs 5.1%");
    EXPECT_TRUE(steep.runUntil("car.speed < -0.5", 10)) << "it backs off";
    EXPECT_TRUE(steep.reported(Why::Stuck));

    Play flip(
        kStraight + kReal +
        R"("vehicles": [{"id": "car", "at": [0, -1.75]}], "script": [{"actor": "car", "do": "cruise"}])");
    flip.world.physics.reals[0].body.velocity.z = 5;
    flip.world.physics.reals[0].body.spin.x = 3;
    flip.run(5);
    EXPECT_EQ(flip.status("car"), "car gets nowhere: it has overturned");
}

TEST(RealDriving, ACarThatIsSpunRoundTakesTheLaneThatNowRunsItsWay) {
    Play play(
        kStraight + kReal +
        R"("vehicles": [{"id": "car", "at": [0, -1.75], "speed": 5}], "script": [{"actor": "car", "do": "cruise"}])");
    play.run(0.5);
    play.world.physics.reals[0].body.spin.z = 6.5F;
    EXPECT_TRUE(play.runUntil("car.x < -30 and car.y > 1.6 and car.y < 1.9", 30)) << play.status("car");
    EXPECT_TRUE(play.reported(Why::LeftItsLane));
}

}  // namespace
}  // namespace backlot::test
