#include "tests/widgets/crowd_fixture.h"
#include "widgets/session/waiting.h"

#include <QLineEdit>
#include <QSlider>
#include <QTableView>

namespace backlot::ui {
namespace {

class CrowdOrders : public CrowdScene {
protected:
    void SetUp() override {
        CrowdScene::SetUp();
        clickTab("Crowd");
    }

    QSlider& slider() { return static_cast<QSlider&>(field("term.slip")); }
    QString shownSlip() { return child<QLineEdit>("term.slip.value").text(); }
    float scenesSlip() { return editor().scene().setup.crowdTuning.slip; }

    /// Presses at one pixel of a widget, and moves a pixel at a time to another.
    void holdAndMove(QWidget& widget, QPoint from, QPoint to) {
        QWindow* native = window_.windowHandle();
        QTest::mousePress(native, Qt::LeftButton, {}, widget.mapTo(&window_, from));
        const int steps = (to - from).manhattanLength();
        for (int step = 1; step <= steps; ++step) {
            held_ = widget.mapTo(&window_, from + (to - from) * (1.0 * step / steps));
            QTest::mouseMove(native, held_);
        }
    }

    void letGo() {
        QTest::mouseRelease(window_.windowHandle(), Qt::LeftButton, {}, held_);
        catchUp();
    }

    void slideToTheEnd() {
        const QPoint handle(6 + (slider().width() - 12) * slider().value() / slider().maximum(),
                            slider().height() / 2);
        holdAndMove(slider(), handle, {slider().width(), handle.y()});
    }

    QPoint headOf(std::string_view name) {
        const Vec2 head = window_.goalMarkers().headOf(id(name).serial()).value();
        return QPointF(head.x, head.y).toPoint();
    }

    void carryGoal(std::string_view name, Vec3 to) {
        const Vec3 from = comingGoal(session().moment(), id(name).serial()).value();
        holdAndMove(viewport(), headOf(name), headOf(name) + pixelOf(to) - pixelOf(from));
    }

    Vec2 goalOf(std::string_view name) { return Vec2(world().crowd.flows[crowd(name).flow].goal.at); }

private:
    QPoint held_;
};

TEST_F(CrowdOrders, EveryTermHasASliderThatTellsWhatItDoes) {
    for (const CrowdTerm& term : crowdTerms()) {
        const std::string name = "term." + term.key();
        EXPECT_THAT(child<QSlider>(name.c_str()).toolTip().toStdString(),
                    testing::HasSubstr(term.field.help));
        EXPECT_NEAR(child<QLineEdit>((name + ".value").c_str()).text().toDouble(),
                    world().crowd.tuning.*term.member, 1e-3);
    }
}

TEST_F(CrowdOrders, ADragOfASliderIsOneCommandThatRewinds) {
    goTo(10);
    slideToTheEnd();
    letGo();
    EXPECT_THAT(commands(), testing::ElementsAre(
                                Command{.frame = 10, .action = Action::Tune, .term = "slip", .value = 1}));
    EXPECT_EQ(waitingText(session().moment()), "On the next step: tune slip to 1");
    EXPECT_EQ(shownSlip(), "1");
    goTo(5);
    EXPECT_EQ(shownSlip(), "0.4");
    goTo(20);
    EXPECT_EQ(slider().value(), slider().maximum());
    EXPECT_EQ(world().crowd.tuning.slip, 1);
    EXPECT_FALSE(editor().document().modified());
    clickOn(field("term.slip.reset"));
    EXPECT_EQ(commands().back().value, 0.4);
}

TEST_F(CrowdOrders, WhileTheRunPlaysASliderActsBeforeItIsLetGoWithFewCommands) {
    session().setPlaying(true);
    slideToTheEnd();
    ASSERT_TRUE(eventually([this] { return world().crowd.tuning.slip == 1; }));
    letGo();
    session().setPlaying(false);
    catchUp();
    EXPECT_LE(std::ssize(commands()), 1 + frame() / 15);
}

TEST_F(CrowdOrders, AtTheStartADragIsOneUndoStepOfTheScene) {
    slideToTheEnd();
    letGo();
    EXPECT_EQ(scenesSlip(), 1);
    EXPECT_EQ(world().crowd.tuning.slip, 1);
    EXPECT_THAT(commands(), testing::IsEmpty());
    trigger("undo");
    EXPECT_FALSE(editor().document().modified());
    EXPECT_EQ(shownSlip(), "0.4");
    clickOn(field("term.slip.reset"));
    EXPECT_EQ(scenesSlip(), CrowdTuning().slip);
    EXPECT_FALSE(field("term.slip.reset").isEnabled());
}

TEST_F(CrowdOrders, AValueIsTypedOrNudgedAndOneOutOfRangeIsRefused) {
    goTo(3);
    type("term.slip.value", "7");
    EXPECT_THAT(commands(), testing::IsEmpty());
    EXPECT_EQ(shownSlip(), "0.4");
    type("term.slip.value", "0,25");
    EXPECT_EQ(commands().back().value, 0.25);
    slider().setFocus();
    key(Qt::Key_Right);
    EXPECT_EQ(commands().back().value, 0.26);
    EXPECT_EQ(frame(), 3);
}

TEST_F(CrowdOrders, TheTableFollowsTheBattleAndSelectsACrowd) {
    auto& table = child<QTableView>("crowds");
    const auto line = [&](int row) {
        QStringList cells;
        for (int column = 0; column < table.model()->columnCount(); ++column) {
            cells << table.model()->index(row, column).data().toString();
        }
        return cells.join(' ').toStdString();
    };
    EXPECT_EQ(line(1), "blue 2 12 0 Standing");
    EXPECT_EQ(line(2), "late – 0 0 Waiting");
    goTo(900);
    EXPECT_EQ(line(1), "blue 2 0 12 Defeated");
    clickOn(*table.viewport(), table.visualRect(table.model()->index(2, 1)).center());
    EXPECT_EQ(session().selected(), id("late"));
}

TEST_F(CrowdOrders, DraggingAGoalIsOneCommandAndEscapeCancelsIt) {
    goTo(10);
    const Camera before = viewport().camera();
    carryGoal("red", {0, -20, 0});
    key(Qt::Key_Escape);
    letGo();
    EXPECT_THAT(commands(), testing::IsEmpty());
    carryGoal("red", {0, -20, 0});
    letGo();
    EXPECT_EQ(commands().size(), 1);
    EXPECT_EQ(viewport().camera(), before);
    const QPoint dropped = headOf("red");
    goTo(12);
    EXPECT_LT(glm::distance(goalOf("red"), Vec2(0, -20)), 0.5);
    EXPECT_EQ(headOf("red"), dropped);
    goTo(5);
    EXPECT_NE(headOf("red"), dropped);
}

TEST_F(CrowdOrders, WhileTheRunPlaysACrowdFollowsItsGoalAsItIsDragged) {
    session().setPlaying(true);
    carryGoal("late", {-20, -20, 0});
    ASSERT_TRUE(eventually([this] { return glm::distance(goalOf("late"), Vec2(-20, -20)) < 0.5; }));
    letGo();
    session().setPlaying(false);
    catchUp();
    EXPECT_LE(std::ssize(commands()), 1 + frame() / 15);
}

TEST_F(CrowdOrders, AtTheStartAGoalDroppedOnABuildingEditsTheSceneAndAClickSelects) {
    trigger("tool-select");
    carryGoal("late", {18, 30, 20});
    letGo();
    EXPECT_EQ(editor().scene().setup.crowds[2].goal, Target("barn"));
    EXPECT_EQ(editor().document().undoName(), "Set Goal");
    EXPECT_THAT(commands(), testing::IsEmpty());
    clickOn(viewport(), headOf("late"));
    EXPECT_EQ(editor().selection(), (edit::Selection{{edit::ItemKind::Crowd, "late"}}));
    picture("crowd-editing");
    trigger("send_wave");
    EXPECT_THAT(editor().scene().setup.script,
                testing::ElementsAre(Command{.actor = "late", .action = Action::SendWave}));
}

TEST_F(CrowdOrders, AUnitsMenuOrdersItsWholeCrowd) {
    goTo(1);
    click(positionOf("red#3"), Qt::RightButton);
    chooseFromContextMenu("stop");
    goTo(2);
    EXPECT_EQ(crowd("red").flow, kNoFlow);
    click(positionOf("red#3"), Qt::RightButton);
    chooseFromContextMenu("send_wave");
    goTo(3);
    EXPECT_EQ(crowd("red").units, 240);
    click({18, 30, 20}, Qt::RightButton);
    chooseFromContextMenu("go_here");
    EXPECT_EQ(waitingText(session().moment()), "On the next step: send red to barn");
    trigger("go_to");
    click(positionOf("blue#0"));
    catchUp();
    EXPECT_EQ(commands().back().target, Target("blue"));
}

TEST_F(CrowdOrders, ABuildingsMenuDemolishesOrRaisesIt) {
    goTo(1);
    click({18, 30, 20}, Qt::RightButton);
    EXPECT_FALSE(window_.actionTable()["raise"]->isEnabled());
    chooseFromContextMenu("demolish");
    EXPECT_EQ(waitingText(session().moment()), "On the next step: demolish barn");
    EXPECT_TRUE(window_.actionTable()["raise"]->isEnabled());
    session().select(id("red"));
    click({-22, 30, 0}, Qt::RightButton);
    chooseFromContextMenu("raise");
    EXPECT_EQ(session().selected(), id("red"));
    goTo(5);
    EXPECT_TRUE(holds("barn.building.state == fallen"));
    EXPECT_TRUE(holds("depot.building.state == standing"));
    trigger("keep_orders");
    EXPECT_EQ(editor().scene().setup.script.size(), 2);
    EXPECT_FALSE(world().crowd.stands(3));
}

}  // namespace
}  // namespace backlot::ui
