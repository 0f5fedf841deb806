#include "tests/widgets/window_fixture.h"
#include "widgets/driving/hand_controls.h"

namespace backlot::ui {
namespace {

using testing::HasSubstr;

TEST(HandControls, SteerRampsReturnsAndShrinksWithSpeed) {
    HandControls hands;
    const float first = hands.advance({.left = true}, 0, kFrameSeconds).steer;
    EXPECT_GT(first, 0);
    EXPECT_LT(first, 0.2);
    EXPECT_EQ(hands.advance({.left = true}, 0, 1).steer, 1);
    EXPECT_LT(hands.advance({.left = true}, 20, 1).steer, 0.15);
    EXPECT_EQ(hands.advance({}, 0, 0.25).steer, 0);
    EXPECT_EQ(hands.advance({.right = true}, 0, 1).steer, -1);
}

TEST(HandControls, EachPedalKeyBrakesAgainstTheMotionAndThenDrives) {
    HandControls hands;
    EXPECT_EQ(hands.advance({.back = true}, 5, 0), Controls{.brake = 1});
    EXPECT_EQ(hands.advance({.back = true}, 0, 0), (Controls{.throttle = 1, .reverse = true}));
    EXPECT_EQ(hands.advance({.ahead = true}, -5, 0), (Controls{.brake = 1, .reverse = true}));
    EXPECT_EQ(hands.advance({.ahead = true}, 0, 0), Controls{.throttle = 1});
}

class Driving : public YardTest {
protected:
    void takeWheelOf(const char* name) {
        lookAt(positionOf(name), 60);
        click(positionOf(name), Qt::RightButton);
        chooseFromContextMenu("take_wheel");
    }

    void down(Qt::Key key) { QTest::keyPress(window_.windowHandle(), key); }
    void up(Qt::Key key) { QTest::keyRelease(window_.windowHandle(), key); }
    const Controls& byHand(const char* name) {
        return world().driving.cabs[world().slotOf(vehicle(name))].byHand;
    }
};

TEST_F(Driving, KeysDriveSteerBrakeAndReverseAndTheRunReplays) {
    takeWheelOf("van");
    EXPECT_TRUE(session().playing());
    EXPECT_TRUE(viewport().following());
    EXPECT_THAT(labelText("hint").toStdString(), HasSubstr("Driving van:  W goes"));
    down(Qt::Key_W);
    down(Qt::Key_Left);
    ASSERT_TRUE(eventually([&] { return vehicle("van").forward.y > 0.2; }));
    EXPECT_TRUE(session().playing());
    up(Qt::Key_W);
    up(Qt::Key_Left);
    down(Qt::Key_S);
    ASSERT_TRUE(eventually([&] { return vehicle("van").speed < -1; }));
    up(Qt::Key_S);
    down(Qt::Key_B);
    ASSERT_TRUE(eventually([&] { return byHand("van").handbrake; }));
    up(Qt::Key_B);

    press(Qt::Key_Space);
    const Frame last = frame();
    const Hash driven = hashOf(world());
    press(Qt::Key_Left);
    EXPECT_EQ(frame(), last - 1);
    goTo(0);
    goTo(last);
    EXPECT_EQ(hashOf(world()), driven);
}

TEST_F(Driving, AHeldKeyIsOneCommand) {
    takeWheelOf("van");
    const std::uint64_t before = session().moment().served;
    down(Qt::Key_W);
    ASSERT_TRUE(eventually([&] { return vehicle("van").speed > 2; }));
    EXPECT_EQ(session().moment().served, before + 1);
    up(Qt::Key_W);
}

TEST_F(Driving, AnOrderInThePastLeavesNoPedalDown) {
    takeWheelOf("van");
    down(Qt::Key_W);
    ASSERT_TRUE(eventually([&] { return byHand("van").throttle > 0; }));
    const Frame accelerating = frame();
    up(Qt::Key_W);
    ASSERT_TRUE(eventually([&] { return frame() > accelerating + 10; }));
    goTo(accelerating - 1);
    session().apply({.actor = "van", .action = Action::Drive, .throttle = 1});
    press(Qt::Key_Space);
    ASSERT_TRUE(eventually([&] { return frame() > accelerating + 20; }));
    EXPECT_EQ(byHand("van").throttle, 0);
}

TEST_F(Driving, EscapeGivesTheWheelBackAndKeepsTheSelection) {
    takeWheelOf("car");
    ASSERT_TRUE(eventually([&] { return world().lod.records[0].pin == Pin::Wheel; }));
    press(Qt::Key_Escape);
    EXPECT_TRUE(eventually([&] { return world().lod.records[0].pin != Pin::Wheel; }));
    EXPECT_EQ(session().selected(), id("car"));
    EXPECT_THAT(labelText("hint").toStdString(), testing::Not(HasSubstr("Driving")));
    const std::uint64_t before = session().moment().served;
    press(Qt::Key_W);
    EXPECT_EQ(session().moment().served, before);
}

TEST_F(Driving, TheDriverCanBeRemoved) {
    goTo(10);
    lookAt(positionOf("car"), 60);
    click(positionOf("car"), Qt::RightButton);
    chooseFromContextMenu("remove_driver");
    EXPECT_TRUE(world().driving.cabs[0].authority.hasDriver);
    press(Qt::Key_Right);
    EXPECT_FALSE(world().driving.cabs[0].authority.hasDriver);
}

}  // namespace
}  // namespace backlot::ui
