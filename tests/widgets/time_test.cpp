#include "tests/widgets/window_fixture.h"
#include "widgets/timeline/timeline_panel.h"

#include <QLineEdit>
#include <QToolButton>

namespace backlot::ui {
namespace {

using testing::HasSubstr;
using Time = WindowTest;

TEST_F(Time, KeysStepBothWaysToTheSameWorlds) {
    press(Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_EQ(frame(), 30);
    const Hash atOneSecond = hashOf(*session().moment().world);
    press(Qt::Key_Right);
    EXPECT_EQ(frame(), 31);
    EXPECT_NE(hashOf(*session().moment().world), atOneSecond);
    press(Qt::Key_Left);
    EXPECT_EQ(hashOf(*session().moment().world), atOneSecond);
    EXPECT_EQ(labelText("clock"), "0:01.00");

    press(Qt::Key_Home);
    press(Qt::Key_Left, Qt::ShiftModifier);
    EXPECT_EQ(frame(), 0);
    press(Qt::Key_End);
    EXPECT_EQ(frame(), 31);
}

TEST_F(Time, StepsAskedForFasterThanTheyArriveAllCount) {
    for (int i = 0; i < 20; ++i) {
        session().stepBy(i % 4 == 3 ? -1 : 30);
    }
    settle();
    EXPECT_EQ(frame(), 15 * 30 - 5);
}

TEST_F(Time, SpacePlaysAndPausesOnTheFrameOnShow) {
    press(Qt::Key_Space);
    ASSERT_TRUE(eventually([&] { return frame() >= 5; }));
    const Frame seen = frame();
    QTest::mouseClick(&child<QToolButton>("play"), Qt::LeftButton);
    settle();
    QTest::qWait(100);
    EXPECT_FALSE(session().playing());
    EXPECT_EQ(frame(), seen);
}

TEST_F(Time, FlatOutGivesTheSameWorldAsSeeking) {
    for (int i = 0; i < 8; ++i) {
        press(Qt::Key_Equal);
    }
    EXPECT_EQ(session().rate(), kInfinity);
    press(Qt::Key_Space);
    ASSERT_TRUE(eventually([&] { return frame() > 600; }));
    press(Qt::Key_Space);
    goTo(555);
    const Hash played = hashOf(*session().moment().world);

    window_.open(session().document().request, [] {});
    settle();
    goTo(555);
    EXPECT_EQ(hashOf(*session().moment().world), played);
}

TEST_F(Time, KeysTypedInASearchBoxDoNotPlay) {
    child<QLineEdit>("eventSearch").setFocus();
    press(Qt::Key_Space);
    press(Qt::Key_Left);
    EXPECT_FALSE(session().playing());
    EXPECT_EQ(child<QLineEdit>("eventSearch").text(), " ");
}

TEST_F(Time, DraggingTheRulerScrubsBothWays) {
    TimelinePanel& timeline = window_.timeline();
    const double framesPerPixel = timeline.axis().frames / timeline.axis().width;
    QTest::mousePress(timeline.viewport(), Qt::LeftButton, {}, timeline.pointOf(300));
    QTest::mouseMove(timeline.viewport(), timeline.pointOf(900));
    settle();
    EXPECT_NEAR(frame(), 900, framesPerPixel);
    QTest::mouseMove(timeline.viewport(), timeline.pointOf(120));
    QTest::mouseRelease(timeline.viewport(), Qt::LeftButton, {}, timeline.pointOf(120));
    settle();
    EXPECT_NEAR(frame(), 120, framesPerPixel);
}

TEST_F(Time, ALongSeekShowsProgressAndCanBeCancelled) {
    constexpr Frame kNever = 2'000'000'000;
    session().seek(kNever);
    auto& cancel = child<QToolButton>("cancelWork");
    ASSERT_TRUE(eventually([&] { return cancel.isVisible() && session().work()->fraction() > 0; }));
    QTest::mouseClick(&cancel, Qt::LeftButton);
    settle();
    EXPECT_GT(frame(), 0);
    EXPECT_FALSE(cancel.isVisible());

    session().seek(kNever);
    goTo(7);
    EXPECT_EQ(frame(), 7);
}

TEST_F(Time, ClickingASpanGoesToItsStartAndSaysWhy) {
    goTo(300);
    session().select(id("car"));
    press(Qt::Key_T);
    QTest::mouseClick(window_.timeline().viewport(), Qt::LeftButton, {}, window_.timeline().pointOf(70, 3));
    settle();
    EXPECT_EQ(frame(), 61);
    EXPECT_THAT(labelText("story").toStdString(), HasSubstr("ordered to stop"));
    EXPECT_THAT(labelText("story").toStdString(), HasSubstr("has stopped"));
}

TEST_F(Time, JumpsVisitTheSelectionsTransitions) {
    goTo(300);
    session().select(id("car"));
    goTo(60);
    press(Qt::Key_Right, Qt::ControlModifier);
    EXPECT_EQ(frame(), 61);
    press(Qt::Key_Right, Qt::ControlModifier);
    ASSERT_GT(frame(), 61);
    press(Qt::Key_Left, Qt::ControlModifier);
    EXPECT_EQ(frame(), 61);

    goTo(300);
    press(Qt::Key_Right, Qt::ControlModifier);
    EXPECT_EQ(frame(), 300);
    EXPECT_THAT(labelText("hint").toStdString(), HasSubstr("no later transition"));
}

TEST_F(Time, AJunctionsTransitionsAreItsSignalChanges) {
    session().select(id("c"));
    press(Qt::Key_Right, Qt::ControlModifier);
    const Junction& junction = session().assets().map.junctions[id("c").serial()];
    int changed = 0;
    for (int group = 0; group < signalGroupsOf(junction); ++group) {
        changed += junction.signalAt(group, frame()) != junction.signalAt(group, frame() - 1) ? 1 : 0;
        EXPECT_EQ(junction.signalAt(group, 0), junction.signalAt(group, frame() - 1));
    }
    EXPECT_GT(changed, 0);
}

}  // namespace
}  // namespace backlot::ui
