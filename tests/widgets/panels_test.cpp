#include "tests/widgets/window_fixture.h"
#include "widgets/events/event_model.h"
#include "widgets/theme/cell_painter.h"

#include <QClipboard>
#include <QComboBox>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLineEdit>
#include <QTableView>
#include <QTreeWidget>

namespace backlot::ui {
namespace {

using testing::HasSubstr;

class Panels : public WindowTest {
protected:
    QTreeWidget& tree() { return child<QTreeWidget>("snapshots"); }
    QTableView& events() { return child<QTableView>("events"); }
    EventModel& eventModel() { return static_cast<EventModel&>(*events().model()); }

    QTreeWidgetItem& group(const QString& name) { return *tree().findItems(name, Qt::MatchExactly).at(0); }
    QTreeWidgetItem& poseField(const QString& name) {
        const auto found = tree().findItems(name, Qt::MatchExactly | Qt::MatchRecursive);
        return **std::ranges::find(found, &group("Pose"), &QTreeWidgetItem::parent);
    }
    void type(const char* box, const QString& text) {
        child<QLineEdit>(box).clear();
        QTest::keyClicks(&child<QLineEdit>(box), text);
    }
};

TEST_F(Panels, TheInspectorShowsUnitsAndHelpAndMarksChanges) {
    session().select(id("car"));
    EXPECT_EQ(poseField("Length").text(1), "4.5 m");
    EXPECT_FALSE(poseField("Speed").toolTip(0).isEmpty());
    goTo(30);
    EXPECT_THAT(labelText("status").toStdString(), testing::StartsWith("car "));
    EXPECT_TRUE(poseField("Speed").text(1).endsWith(" m/s"));
    EXPECT_TRUE(poseField("Speed").data(1, CellPainter::kChangedRole).toBool());
    EXPECT_FALSE(poseField("Length").data(1, CellPainter::kChangedRole).toBool());
}

TEST_F(Panels, FoldingAndTheChosenFieldSurviveAChangeOfTasks) {
    session().select(id("car"));
    tree().topLevelItem(0)->setExpanded(false);
    tree().setCurrentItem(&poseField("Heading"));
    for (const Frame each : {30, 200, 0}) {
        goTo(each);
        EXPECT_FALSE(tree().topLevelItem(0)->isExpanded());
        EXPECT_TRUE(group("Pose").isExpanded());
        EXPECT_EQ(tree().currentItem(), &poseField("Heading"));
    }
}

TEST_F(Panels, TheFieldSearchHoldsDuringPlayback) {
    session().select(id("car"));
    type("fieldSearch", "HEAD pose");
    goTo(30);
    EXPECT_FALSE(poseField("Heading").isHidden());
    EXPECT_TRUE(poseField("Speed").isHidden());
}

TEST_F(Panels, AKeptEntityStandsBesideTheSelection) {
    session().select(id("car"));
    press(Qt::Key_P);
    session().select(id("van"));
    EXPECT_EQ(poseField("Length").text(1), "4.5 m");
    EXPECT_EQ(poseField("Length").text(2), "5.2 m");
}

TEST_F(Panels, AnIdIsALink) {
    session().select(id("car"));
    session().apply({.actor = "van", .action = Action::Teleport, .target = Place{{-80, -1.75}, {}}});
    goTo(50);
    for (QTreeWidgetItemIterator item(&tree()); *item; ++item) {
        if ((*item)->text(1) == "van") {
            tree().scrollToItem(*item);
            const QRect row = tree().visualItemRect(*item);
            QTest::mouseClick(tree().viewport(), Qt::LeftButton, {}, {row.right() - 20, row.center().y()});
            break;
        }
    }
    settle();
    EXPECT_EQ(session().selected(), id("van"));
}

TEST_F(Panels, FieldsAreCopiedAsTextAndAsJson) {
    session().select(id("van"));
    press(Qt::Key_C, Qt::ControlModifier);
    EXPECT_THAT(QGuiApplication::clipboard()->text().toStdString(), HasSubstr("Length: 5.2 m"));
    press(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    const QJsonDocument json = QJsonDocument::fromJson(QGuiApplication::clipboard()->text().toUtf8());
    EXPECT_EQ(json["entity"].toString(), "van");
    EXPECT_EQ(json["snapshots"]["pose"]["x"].toDouble(), -40);
}

TEST_F(Panels, ARemovedEntityStaysSelectedAndComesBack) {
    session().select(id("van"));
    window_.actionTable()["remove"]->trigger();
    goTo(5);
    EXPECT_EQ(tree().topLevelItemCount(), 0);
    EXPECT_THAT(labelText("status").toStdString(), HasSubstr("does not exist"));
    goTo(0);
    EXPECT_EQ(poseField("Length").text(1), "5.2 m");
}

TEST_F(Panels, EventsAreFilteredAndAClickSeeksAndSelects) {
    goTo(300);
    const int all = eventModel().rowCount();
    EXPECT_EQ(all, session().moment().events.size());

    session().select(id("van"));
    child<QComboBox>("eventEntity").setCurrentText("Selection");
    ASSERT_GE(eventModel().rowCount(), 3);
    for (int row = 0; row < eventModel().rowCount(); ++row) {
        EXPECT_EQ(eventModel().eventAt(row).who, id("van"));
    }
    EXPECT_EQ(eventModel().eventAt(0).kind, EventKind::Spawned);
    EXPECT_EQ(eventModel().eventAt(1).kind, EventKind::Tier);
    EXPECT_EQ(eventModel().eventAt(2).kind, EventKind::Seam);
    child<QComboBox>("eventEntity").setCurrentIndex(0);

    child<QComboBox>("eventKind").setCurrentText("Order");
    EXPECT_EQ(eventModel().rowCount(), 2);
    type("eventSearch", "Stop");
    ASSERT_EQ(eventModel().rowCount(), 1);
    QTest::mouseClick(events().viewport(), Qt::LeftButton, {},
                      events().visualRect(eventModel().index(0, 1)).center());
    settle();
    EXPECT_EQ(frame(), 61);
    EXPECT_EQ(session().selected(), id("car"));
}

TEST_F(Panels, AMillionEventsAreSearchedASliceAtATime) {
    Moment moment = session().moment();
    moment.events = {};
    std::vector<Event> made(1'000'000, Event{.who = id("car"), .because = Why::PullsAway});
    made.back().because = Why::HasStopped;
    moment.events.append(made);

    EventModel model;
    model.setQuery({.text = "stopped"});
    int slices = 0;
    do {
        model.advance(moment);
        ++slices;
    } while (!model.complete());
    EXPECT_GT(slices, 100);
    ASSERT_EQ(model.rowCount(), 1);
    EXPECT_EQ(model.eventAt(0).because.reason, Why::HasStopped);
}

TEST_F(Panels, TheOutlinerFindsByTypeAndAUnitByName) {
    const QAbstractItemModel& list = *child<QTableView>("entities").model();
    EXPECT_EQ(list.rowCount(), 4);
    type("entitySearch", "sedan");
    ASSERT_EQ(list.rowCount(), 1);
    EXPECT_EQ(list.index(0, 0).data().toString(), "car");

    type("entitySearch", "folk#3");
    QTest::keyClick(&child<QLineEdit>("entitySearch"), Qt::Key_Return);
    EXPECT_EQ(session().selected(), id("folk#3"));
    EXPECT_LT(glm::distance(viewport().camera().target, positionOf("folk#3")), 1e-6);
}

}  // namespace
}  // namespace backlot::ui
