#include "tests/support/process.h"
#include "tests/widgets/window_fixture.h"
#include "widgets/dialogs/known_files.h"

#include <QDialog>
#include <QDockWidget>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QMimeData>
#include <QSpinBox>
#include <QTableView>
#include <QToolButton>

namespace backlot::ui {
namespace {

using testing::HasSubstr;
using Shell = WindowTest;
using WithoutOpenGl = WindowTest;

constexpr const char* kBareScene = R"({"format": "backlot-scene", "version": 1, "sead": 3})";

TEST_F(Shell, AFailedOpenNamesFilePlaceAndCauseAndLeavesTheSceneAlone) {
    goTo(40);
    session().select(id("car"));
    const auto world = session().moment().world;
    window_.open({folder_.write("cut.scene.json", "{\n  \"format\": \"backlot-scene\",\n  \"version\": ")});
    settle();

    const auto* message = window_.findChild<QMessageBox*>();
    ASSERT_NE(message, nullptr);
    EXPECT_THAT(message->text().toStdString(), HasSubstr("cut.scene.json: line 3"));
    EXPECT_EQ(session().moment().world, world);
    EXPECT_EQ(session().selected(), id("car"));
    EXPECT_FALSE(session().playing());
    EXPECT_EQ(recentFiles().front().filename(), "cross.scene.json");
}

TEST_F(Shell, ACancelledOpenChangesNothing) {
    window_.open({folder_.write("bare.scene.json", kBareScene)});
    session().cancelWork();
    QTest::qWait(300);
    EXPECT_EQ(session().document().request.file.filename(), "cross.scene.json");
    EXPECT_EQ(window_.findChild<QMessageBox*>(), nullptr);
}

TEST_F(Shell, ADroppedFileOpensAndItsWarningsWaitToBeAskedFor) {
    session().select(id("car"));
    session().compareWith(id("c"));
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(folder_.write("bare.scene.json", kBareScene).c_str())});
    QDragEnterEvent enter({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop({5, 5}, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window_, &enter);
    QCoreApplication::sendEvent(&window_, &drop);
    ASSERT_TRUE(eventually([&] { return session().playing(); }));
    EXPECT_FALSE(session().selected());
    EXPECT_EQ(recentFiles().front().filename(), "bare.scene.json");

    auto& problems = child<QListWidget>("problems");
    EXPECT_FALSE(problems.isVisible());
    QTest::mouseClick(&child<QToolButton>("warnings"), Qt::LeftButton);
    EXPECT_TRUE(problems.isVisible());
    ASSERT_EQ(problems.count(), 1);
    EXPECT_THAT(problems.item(0)->text().toStdString(), HasSubstr("sead"));
}

TEST_F(Shell, TrafficAndACrowdCanBeAdded) {
    window_.actionTable()["populate"]->trigger();
    const QList<QSpinBox*> numbers = window_.findChildren<QSpinBox*>();
    numbers.at(0)->setValue(4);
    numbers.at(1)->setValue(20);
    QTest::keyClick(numbers.at(1), Qt::Key_Return);
    settle();
    EXPECT_EQ(session().assets().setup.trafficCount, 4);
    EXPECT_EQ(session().moment().world->crowd.size(), 9 + 20);
}

TEST_F(Shell, ThePaletteRunsWhatIsTyped) {
    press(Qt::Key_K, Qt::ControlModifier);
    auto* search = child<QDialog>("palette").findChild<QLineEdit*>();
    QTest::keyClicks(search, "forward sec");
    QTest::keyClick(search, Qt::Key_Return);
    settle();
    EXPECT_EQ(frame(), 30);
}

TEST_F(Shell, NoTwoActionsShareAShortcut) {
    std::set<QKeySequence> taken;
    for (const auto& [spec, action] : window_.actionTable().entries()) {
        for (const QKeySequence& keys : action->shortcuts()) {
            EXPECT_TRUE(taken.insert(keys).second) << spec.id;
        }
    }
}

TEST_F(Shell, AClosedPanelCatchesUpWhenItReturns) {
    window_.actionTable()["Events"]->trigger();
    EXPECT_FALSE(child<QDockWidget>("Events").isVisible());
    goTo(100);
    window_.actionTable()["reset_layout"]->trigger();
    const QAbstractItemModel& events = *child<QTableView>("events").model();
    EXPECT_TRUE(eventually([&] { return events.rowCount() == std::ssize(session().moment().events); }));
}

struct Outcome {
    int status;
    std::string errors;
};

Outcome runProgram(const QStringList& arguments) {
    std::vector<std::string> words{(test::binDir() / "backlot").string()};
    for (const QString& argument : arguments) {
        words.push_back(argument.toStdString());
    }
    const test::TempDir apart;
    const test::Finished finished = test::runProgram(words, apart / "");
    return {finished.status, finished.err};
}

TEST_F(Shell, TheProgramSavesAScreenshotOrExitsWithOneLine) {
    const QString scene = session().document().request.file.c_str();
    const QString picture = (folder_ / "out.png").c_str();
    const std::pair<QStringList, const char*> refused[] = {
        {{"absent.scene.json", "--screenshot", picture}, "absent.scene.json"},
        {{scene, "--select", "traffic#7", "--screenshot", picture}, "traffic#7"},
        {{scene, "--frame", "-3", "--screenshot", picture}, "--frame"},
        {{scene, "--view", "1,2", "--screenshot", picture}, "--view"},
        {{scene, "--overlay", "tiers,tears", "--screenshot", picture}, "tears"},
        {{scene, "--panel", "seem", "--screenshot", picture}, "--panel"},
        {{scene, "--size", "1366", "--screenshot", picture}, "--size"},
        {{scene, "--screenshot", picture + "/no/folder.png"}, "cannot be written"}};
    for (const auto& [arguments, named] : refused) {
        const Outcome outcome = runProgram(arguments);
        EXPECT_EQ(outcome.status, 2) << named;
        EXPECT_THAT(outcome.errors, HasSubstr(named));
        EXPECT_EQ(std::ranges::count(outcome.errors, '\n'), 1) << outcome.errors;
    }
    EXPECT_TRUE(QImage(picture).isNull());
    EXPECT_EQ(runProgram({scene, "--frame", "45", "--select", "car", "--screenshot", picture}).status, 0);
    EXPECT_EQ(QImage(picture).size(), QSize(1600, 1000));
    EXPECT_EQ(runProgram({scene, "--size", "1366x768", "--screenshot", picture}).status, 0);
    EXPECT_EQ(QImage(picture).size(), QSize(1366, 768));
}

TEST_F(Shell, EveryPanelFitsALaptopsScreen) {
    const QSize laptop(1366, 700);
    window_.resize(laptop);
    window_.resetLayout();
    for (const char* name : kPanelNames) {
        window_.showPanel(name);
        QApplication::processEvents();
        const QSize least = window_.findChild<QDockWidget*>(name)->minimumSizeHint();
        EXPECT_LE(window_.minimumSizeHint().width(), laptop.width()) << name << " needs " << least.width();
        EXPECT_LE(window_.minimumSizeHint().height(), laptop.height()) << name << " needs " << least.height();
    }
}

TEST_F(Shell, OptionsShowOverlaysAPanelAndTheLightTheme) {
    const QString picture = (folder_ / "out.png").c_str();
    const auto shoot = [&](QStringList options) {
        options << session().document().request.file.c_str() << "--screenshot" << picture;
        EXPECT_EQ(runProgram(options).status, 0);
        return QImage(picture);
    };
    const QRect legends(240, 80, 200, 200);
    const QRect rightDock(1300, 120, 280, 300);
    const QImage plain = shoot({});
    const QImage overlaid = shoot({"--overlay", "tiers,wheels"});
    EXPECT_NE(overlaid.copy(legends), plain.copy(legends));
    EXPECT_EQ(overlaid.copy(rightDock), plain.copy(rightDock));
    EXPECT_NE(shoot({"--panel", "seam"}).copy(rightDock), plain.copy(rightDock));
    EXPECT_GT(shoot({"--light"}).pixelColor(800, 5).lightness(), plain.pixelColor(800, 5).lightness() + 100);
}

TEST_F(WithoutOpenGl, ItSaysSoAndTheRestWorks) {
    if (qgetenv("QT_XCB_GL_INTEGRATION") != "none") {
        GTEST_SKIP() << "needs QT_XCB_GL_INTEGRATION=none";
    }
    EXPECT_THAT(viewport().openGlProblem().toStdString(), HasSubstr("OpenGL"));
    EXPECT_FALSE(window_.actionTable()["navmesh"]->isEnabled());
    auto& list = child<QTableView>("entities");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualRect(list.model()->index(1, 0)).center());
    press(Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_EQ(frame(), 30);
    EXPECT_THAT(labelText("status").toStdString(), testing::StartsWith("car "));
    EXPECT_FALSE(window_.grab().isNull());
}

}  // namespace
}  // namespace backlot::ui
