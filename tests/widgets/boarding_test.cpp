#include "core/replay/recording/recording.h"
#include "core/world/inspect.h"
#include "tests/support/process.h"
#include "tests/widgets/designer_fixture.h"
#include "widgets/boarding/seat_diagram.h"
#include "widgets/debugger/outcome_matrix.h"
#include "widgets/report/report_view.h"
#include "widgets/timeline/timeline_panel.h"
#include "widgets/viewport/ped_painter.h"

#include <QApplication>
#include <QListWidget>
#include <QMenu>
#include <QPushButton>

namespace backlot::ui {
namespace {

using testing::HasSubstr;
using testing::IsSupersetOf;

/// The blocked-door sample, paused at frame 0.
class Boarding : public DesignerTest {
protected:
    const char* scene() const override { return text_.c_str(); }

    void SetUp() override {
        WindowTest::SetUp();
        press(Qt::Key_B, Qt::ControlModifier);
    }

    std::string report() { return DesignerTest::report("boardingReport"); }
    void push(const char* button) {
        QTest::mouseClick(&child<QPushButton>(button), Qt::LeftButton);
        settle();
    }
    const Ped& ped(std::string_view name) { return *world().people.find(id(name)); }

    /// Right-clicks an entity, and follows the items that begin with these words.
    void chooseOn(std::string_view entity, const QStringList& path) {
        click(positionOf(entity), Qt::RightButton);
        QMenu* menu = window_.findChildren<QMenu*>("contextMenu").last();
        for (const QString& words : path) {
            const QList<QAction*> listed = menu->actions();
            const auto found =
                std::ranges::find_if(listed, [&](QAction* each) { return each->text().startsWith(words); });
            ASSERT_NE(found, listed.end()) << words.toStdString();
            QMenu* next = (*found)->menu();
            QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(*found).center());
            ASSERT_TRUE(!next || eventually([&] { return next->isVisible(); }));
            menu = next;
        }
        settle();
    }

    /// The label of each span of an entity's timeline, after its row's title.
    std::vector<std::string> spansOf(std::string_view name) {
        EntityTracks tracks(id(name));
        tracks.update(session().moment().events);
        std::vector<std::string> labels;
        for (const TrackRow& row : rowsOf(session().moment(), tracks, window_.timeline().axis(), frame())) {
            for (const Span& span : row.spans()) {
                labels.push_back(labelOf(session().moment(), row, span, true));
            }
        }
        return labels;
    }

private:
    std::string text_ = test::contentsOf(test::sourceDir() / "samples/boarding-blocked-door.scene.json");
};

class TesterWalkthrough : public Boarding {
protected:
    void breakOnTheRefusal() {
        window_.resize(1600, 1000);
        push("breakOnRejected");
        goTo(15);
        for (const char* name : {"first", "second"}) {
            click(positionOf(name));
            ASSERT_EQ(session().selected(), id(name));
            chooseOn("car", {"Enter car", "Seat 1"});
        }
        press(Qt::Key_Space);
        ASSERT_TRUE(eventually([&] { return !session().playing() && session().moment().furthest > 400; }));
        EXPECT_EQ(frame(), 16);
        EXPECT_EQ(session().selected(), id("second"));
        EXPECT_THAT(report(), HasSubstr(kRefusal));
        EXPECT_THAT(why(), HasSubstr(kRefusal));
        EXPECT_THAT(report(), HasSubstr("Failed 4 Reservation gate"));
        for (const char* stage : {"5 Seat resolver", "6 Authority", "7 Lifecycle bridge"}) {
            EXPECT_THAT(report(), HasSubstr(std::string("Not reached ") + stage));
        }
        picture("boarding-refusal");
    }

    void followTheHolder() {
        auto& view = *static_cast<ReportView*>(&child<QWidget>("boardingReport"));
        QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.pointOfLink(id("first")).value());
        EXPECT_EQ(session().selected(), id("first"));
        EXPECT_THAT(
            spansOf("first"),
            IsSupersetOf({"Enter: Go to door", "Enter: Open door", "Enter: Enter seat", "Enter: Shuffle",
                          "Intent: #1 Accepted", "Reservation: Seat 1 of car", "In passing: Seat 0 of car",
                          "Seat: Seat 1 of car", "Door: Open, front left door"}));
        EXPECT_THAT(spansOf("car"),
                    IsSupersetOf({"Seat 1 reserved: first", "Seat 0: first", "Front left door: Opening"}));
        EXPECT_THAT(
            report(),
            HasSubstr("cannot use the front right door: a wall leaves 0.3 m of the 0.7 m that it needs"));
        press(Qt::Key_5);
        picture("boarding-holder");
    }

    void stepBackAndForth() {
        const Hash hash = hashOf(world());
        const std::string said = report();
        for (int i = 0; i < 10; ++i) {
            press(Qt::Key_Left);
        }
        EXPECT_EQ(frame(), 6);
        EXPECT_THAT(report(), HasSubstr("first stands, with no order"));
        for (int i = 0; i < 10; ++i) {
            press(Qt::Key_Right);
        }
        EXPECT_EQ(hashOf(world()), hash);
        EXPECT_EQ(report(), said);
    }

    void interruptTheShuffle() {
        key(Qt::Key_F9);
        QTest::keyClicks(&child<QWidget>("breakpointEntry"), "first.enter.state == shuffle");
        key(Qt::Key_Return);
        key(Qt::Key_F8);
        key(Qt::Key_F8);  // The first was the refusal of the script's own order.
        ASSERT_TRUE(holds("first.enter.state == shuffle and car.reservations.seats != 0")) << frame();
        chooseOn("first", {"Boarding Fault", "Interrupt"});
        clickTab("Branches");
        clickOn(viewport(), pixelOf(positionOf("first")));
        key(Qt::Key_Right);
        key(Qt::Key_Right);
        EXPECT_TRUE(holds("car.reservations.seats == 0 and first.intent.state == rejected"));
        EXPECT_EQ(child<QListWidget>("branches").count(), 2);
        EXPECT_THAT(labelText("difference").toStdString(), HasSubstr("They first differ at frame"));
        picture("boarding-branch");
    }

    void bookmarkAndExport() {
        auto& branches = child<QListWidget>("branches");
        clickOn(*branches.viewport(), branches.visualItemRect(branches.item(0)).center());
        EXPECT_FALSE(holds("first.intent.state == rejected"));
        for (int hits = 0; hits < 3 && frame() != 16; ++hits) {
            key(Qt::Key_F8, Qt::ShiftModifier);
        }
        ASSERT_EQ(frame(), 16);
        key(Qt::Key_M, Qt::ControlModifier);
        reply("answer", "Should it fall back?");
        key(Qt::Key_E, Qt::ControlModifier | Qt::ShiftModifier);
        nameFile(folder_ / "refusal");
    }

    void openElsewhere() {
        const test::TempDir elsewhere;
        std::filesystem::rename(folder_ / "refusal.blrec", elsewhere / "bug.blrec");
        MainWindow other(Attendance::Unattended);
        other.show();
        other.open({elsewhere / "bug.blrec"});
        ASSERT_TRUE(eventually([&] { return other.session().isOpen() && other.debugging().settled(); }));
        const Moment& moment = other.session().moment();
        EXPECT_EQ(hashOf(*moment.world), hashOf(world()));
        EXPECT_EQ(moment.furthest, 300);
        EXPECT_EQ(other.session().selected(), id("second"));
        EXPECT_EQ(other.viewport().camera().target, viewport().camera().target);
        EXPECT_EQ(other.viewport().camera().distance, viewport().camera().distance);
        EXPECT_THAT(other.debugging().bookmarks(),
                    testing::ElementsAre(Bookmark{16, "Should it fall back?", "second"}));
        EXPECT_TRUE(eventually([&] {
            return other.findChild<QWidget*>("whyReport")->accessibleDescription().contains(kRefusal);
        }));
    }

    void saveAsTest() {
        key(Qt::Key_T, Qt::ControlModifier | Qt::ShiftModifier);
        reply("answer", "first.seat >= 0 and secnd.seat >= 0");
        EXPECT_THAT(labelText("refusal").toStdString(), HasSubstr("secnd"));
        reply("answer", "first.seat >= 0 and second.seat >= 0");
        nameFile(folder_ / "both.scene.json");
        const test::Finished run = test::runProgram({test::binDir() / "backlot-cli", "run", "both.scene.json",
                                                     "--seconds", "20", "--junit", "both.xml"},
                                                    folder_ / "");
        EXPECT_EQ(run.status, 1) << run.err;
        EXPECT_THAT(test::contentsOf(folder_ / "both.xml"),
                    testing::ContainsRegex("second.seat[^\n]*\n? *<failure"));
    }

    void exploreAndReplayACell() {
        key(Qt::Key_X, Qt::ControlModifier | Qt::ShiftModifier);
        ASSERT_TRUE(eventually([this] { return child<QPushButton>("startExploring").text() == "Explore"; }));
        EXPECT_THAT(labelText("exploreSummary").toStdString(),
                    testing::MatchesRegex("[0-9,]{3,} passed .* failed .red."));
        picture("explore");
        auto& matrix = *static_cast<OutcomeMatrix*>(&child<QWidget>("matrix"));
        clickOn(*matrix.viewport(), matrix.reveal(100));
        ASSERT_NE(QApplication::activeModalWidget(), nullptr) << "it asks before it drops the bookmark";
        QTest::keyClick(QApplication::activeModalWidget(), Qt::Key_Return);
        catchUp();
        EXPECT_EQ(session().selected(), id("first"));
        key(Qt::Key_Right);
        EXPECT_EQ(ped("first").intent.because.reason, Why::OrderCancelled);
    }

private:
    static constexpr const char* kRefusal =
        "second cannot have seat 1: first has had it reserved since 0.5 s";

    std::string why() { return DesignerTest::report("whyReport"); }
};

TEST_F(TesterWalkthrough, FromARefusalToARecordingATestAndAMatrix) {
    ASSERT_NO_FATAL_FAILURE(breakOnTheRefusal());
    ASSERT_NO_FATAL_FAILURE(followTheHolder());
    ASSERT_NO_FATAL_FAILURE(stepBackAndForth());
    ASSERT_NO_FATAL_FAILURE(interruptTheShuffle());
    ASSERT_NO_FATAL_FAILURE(bookmarkAndExport());
    ASSERT_NO_FATAL_FAILURE(openElsewhere());
    ASSERT_NO_FATAL_FAILURE(saveAsTest());
    ASSERT_NO_FATAL_FAILURE(exploreAndReplayACell());
}

TEST_F(Boarding, ABookmarkIsInARecordingAsSoonAsItIsMade) {
    goTo(40);
    child<QAction>("record").trigger();
    catchUp();
    nameFile(folder_ / "live.blrec");
    key(Qt::Key_M, Qt::ControlModifier);
    reply("answer", "Here");
    EXPECT_THAT(Recording::open(folder_ / "live.blrec").value()->view().bookmarks,
                testing::ElementsAre(Bookmark{40, "Here"}));
}

TEST_F(Boarding, AFaultFromTheMenuAbortsAnIntentAndPlayingPausesThere) {
    push("breakOnAborted");
    goTo(120);
    chooseOn("first", {"Boarding Fault", "Pre-empt"});
    session().select({});
    press(Qt::Key_Space);
    ASSERT_TRUE(eventually([&] { return !session().playing(); }));
    EXPECT_EQ(frame(), 121);
    EXPECT_EQ(session().selected(), id("first"));
    EXPECT_THAT(report(), HasSubstr("Cleaned up by the cancel path"));
    press(Qt::Key_Space);
    EXPECT_TRUE(eventually([&] { return frame() > 125; }));
}

TEST_F(Boarding, DoorsAndSeatsOfTheVehicleInQuestionCanBeSpoilt) {
    goTo(70);
    chooseOn("first", {"Doors", "Front left: Blocked"});
    press(Qt::Key_Right);
    press(Qt::Key_Right);
    EXPECT_EQ(countOf(Why::DoorBlocked), 1);
    EXPECT_TRUE(ped("first").doors[indexOf(DoorPlace::RearLeft)].isChosen());
    chooseOn("first", {"Seats", "Put a Stranger In", "Seat 1"});
    press(Qt::Key_Right);
    EXPECT_THAT(report(), HasSubstr("Failed Seat is free: occupied by car#stranger"));

    auto& diagram = *static_cast<SeatDiagram*>(&child<QWidget>("seatDiagram"));
    QTest::mouseClick(&diagram, Qt::LeftButton, {}, diagram.pointOf(1));
    EXPECT_EQ(session().selected(), id("car#stranger"));
}

TEST_F(Boarding, BoundaryModeIsSwitchedFromThePanelAndRewinds) {
    push("boundaryMode");
    session().select(id("first"));
    goTo(100);
    EXPECT_THAT(report(), HasSubstr("Waiting 5 Seat resolver: Boundary mode"));
    push("boundaryMode");
    goTo(110);
    EXPECT_EQ(ped("first").intent.state, IntentState::Accepted);
    goTo(50);
    EXPECT_TRUE(child<QPushButton>("boundaryMode").isChecked());
}

TEST_F(Boarding, ADoorIsSeenToSwingAndAPedToSitInside) {
    const Vec3 swept = positionOf("car") + Vec3(0.62, 1.4, 0.87);
    lookAt(positionOf("car"), 10);
    goTo(120);
    const QColor ground = colourAt(swept);
    goTo(190);
    EXPECT_GT(colourAt(swept).lightness(), ground.lightness() + 40);
    goTo(400);
    const QColor shoulder = colourAt(positionOf("first") + Vec3(0, 0.19, 0));
    EXPECT_NEAR(shoulder.hue(), QColor(colourOfPed(id("first"))).hue(), 12);
    click(positionOf("first"));
    EXPECT_EQ(session().selected(), id("first"));
}

}  // namespace
}  // namespace backlot::ui
