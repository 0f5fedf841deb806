#include "tests/support/process.h"
#include "tests/widgets/designer_fixture.h"
#include "widgets/editing/property_form.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QPushButton>
#include <QTableView>

namespace backlot::ui {
namespace {

using testing::HasSubstr;

class EditingInTheWindow : public DesignerTest {
protected:
    void SetUp() override {
        DesignerTest::SetUp();
        lookAt({0, 0, 0}, 260);
    }

    void addBuilding() {
        clickButton("tool-building");
        stroke({{30, -60}, {60, -30}});
    }

    std::filesystem::path file() const { return folder_ / "cross.scene.json"; }
};

TEST_F(EditingInTheWindow, HalfTypedTextIsNotStoredInTheFormThatReplacesItsOwn) {
    std::vector<std::string> stored;
    const auto rowFor = [&](const std::string& key) {
        return edit::Property{.type = edit::Property::Type::Text,
                              .key = key,
                              .value = std::string(),
                              .store = [&, key](const edit::PropertyValue&) {
                                  stored.push_back(key);
                                  return Result<>();
                              }};
    };
    auto* form = new PropertyForm;
    form->setParent(&window_);
    form->display({rowFor("first")});
    form->show();
    auto* field = form->findChild<QLineEdit*>("first");
    field->setFocus();
    ASSERT_TRUE(field->hasFocus());
    QTest::keyClicks(field, "half");
    form->display({rowFor("second")});
    EXPECT_THAT(stored, testing::IsEmpty());
    delete form;
}

TEST_F(EditingInTheWindow, AnEditKeepsTheFrameTheCameraAndTheOrdersOfTheRun) {
    goTo(30);
    session().apply({.actor = "van", .action = Action::Teleport, .target = Place{{-70, 60}}});
    goTo(90);
    const Vec3 car = positionOf("car");
    addBuilding();
    EXPECT_EQ(session().assets().map.authored.buildings.size(), 2);
    EXPECT_EQ(frame(), 90);
    EXPECT_LT(glm::distance(positionOf("car"), car), 0.01);
    EXPECT_LT(glm::distance(positionOf("van"), Vec3(-70, 60, 0)), 0.5);
    EXPECT_EQ(viewport().camera().distance, 260);

    window_.actionTable()["keep_orders"]->trigger();
    catchUp();
    EXPECT_THAT(text(), HasSubstr(R"({"time": 1, "actor": "van", "do": "teleport")"));
    EXPECT_TRUE(session().moment().commands->empty());
    EXPECT_EQ(countOf(Why::Teleported), 1);
}

TEST_F(EditingInTheWindow, ACancelledRebuildStillShowsTheEditFromTheStart) {
    goTo(300);
    editor().edit("Clear", [](Scene& scene) { scene.setup.map.buildings.clear(); });
    session().cancelWork();
    catchUp();
    EXPECT_TRUE(session().assets().map.authored.buildings.empty());
    EXPECT_EQ(frame(), 0);
}

TEST_F(EditingInTheWindow, AtTheStartAnOrderEditsTheSceneAndLaterItIsACommand) {
    clickButton("tool-select");
    clickAt({-40, 30}, {}, Qt::RightButton);
    chooseFromContextMenu("go_to");
    clickAt({80, -1.75});
    EXPECT_EQ(editor().document().undoName(), "Add Order");
    EXPECT_EQ(session().assets().setup.script.size(), 3);

    goTo(10);
    window_.actionTable()["stop"]->trigger();
    catchUp();
    EXPECT_EQ(editor().scene().setup.script.size(), 3);
    EXPECT_EQ(session().moment().commands->size(), 1);
}

TEST_F(EditingInTheWindow, APedIsPlacedAndPointedAtAVehicleAndThenGetsIn) {
    lookAt({-40, 30, 0}, 40);
    clickButton("ped");
    clickAt({-46, 35});
    EXPECT_EQ(session().selected(), id("ped_1"));
    clickAt({-36, 34}, {}, Qt::RightButton);
    chooseFromContextMenu("walk_here");
    catchUp();
    clickAt({-40, 30}, {}, Qt::RightButton);
    chooseFromContextMenu("enter_nearest");
    catchUp();
    EXPECT_THAT(text(), testing::AllOf(HasSubstr(R"("actor": "ped_1", "do": "walk_to")"),
                                       HasSubstr(R"("actor": "ped_1", "do": "enter", "vehicle": "van")")));
    goTo(frameAt(25));
    EXPECT_LT(glm::distance(Vec2(positionOf("ped_1")), Vec2(positionOf("van"))), 2);
}

TEST_F(EditingInTheWindow, KeysWalkAPedAndTheWalkReplays) {
    lookAt({-40, 30, 0}, 40);
    clickButton("ped");
    clickAt({-46, 35});
    key(Qt::Key_W, Qt::ControlModifier);
    EXPECT_THAT(labelText("hint").toStdString(), HasSubstr("Walking ped_1"));
    QTest::keyPress(window_.windowHandle(), Qt::Key_A);
    ASSERT_TRUE(eventually([&] { return positionOf("ped_1").x < -53; }));
    QTest::keyRelease(window_.windowHandle(), Qt::Key_A);
    const Frame released = frame();
    ASSERT_TRUE(eventually([&] { return frame() > released + 45; }));
    key(Qt::Key_Space);
    const Frame last = frame();
    const Vec3 stood = positionOf("ped_1");
    EXPECT_NEAR(stood.y, 35, 0.3);
    goTo(0);
    goTo(last + 30);
    EXPECT_EQ(positionOf("ped_1"), stood);
    EXPECT_EQ(editor().document().undoName(), "Place Ped");
}

TEST_F(EditingInTheWindow, AClickSelectsAVehicleWhereItHasGotTo) {
    session().apply({.actor = "van", .action = Action::Teleport, .target = Place{{70, -50}}});
    goTo(30);
    clickButton("tool-select");
    clickAt({70, -50});
    EXPECT_EQ(editor().selection(), (edit::Selection{{edit::ItemKind::Vehicle, "van"}}));
    EXPECT_EQ(session().selected(), id("van"));
}

TEST_F(EditingInTheWindow, ACrossingAreaIsPaintedWhereItLiesOnARoad) {
    lookAt({60, 0, 0}, 30);
    const auto lightest = [&] {
        int most = 0;
        for (int step = 0; step < 10; ++step) {
            most = std::max(most, colourAt({60.5, 1 + step * 0.2, 0}).lightness());
        }
        return most;
    };
    const int asphalt = lightest();
    editor().edit("Cross", [](Scene& scene) {
        scene.setup.map.navAreas.push_back(
            {"zebra", {{58, -5}, {62, -5}, {62, 5}, {58, 5}}, AreaKind::Crossing});
    });
    catchUp();
    EXPECT_GT(lightest(), asphalt + 60);
}

TEST_F(EditingInTheWindow, EscCancelsTheGestureThenTheToolAndScrubbingIsNoUndoStep) {
    key(Qt::Key_R, Qt::ShiftModifier);
    clickAt({20, 60});
    clickAt({90, 60});
    EXPECT_THAT(labelText("hint").toStdString(), HasSubstr("Enter"));
    key(Qt::Key_Escape);
    key(Qt::Key_Return);
    EXPECT_EQ(editor().toolKind(), edit::ToolKind::Road);
    key(Qt::Key_Escape);
    EXPECT_EQ(editor().toolKind(), edit::ToolKind::Select);
    key(Qt::Key_Right, Qt::ShiftModifier);
    EXPECT_FALSE(window_.actionTable()["undo"]->isEnabled());
}

TEST_F(EditingInTheWindow, ARefusedValueStaysInItsFieldWithTheReason) {
    clickButton("tool-select");
    clickAt({-40, -35});
    type("building.height", "-2");
    EXPECT_THAT(static_cast<QLabel&>(field("building.height.refusal")).text().toStdString(),
                HasSubstr("must be from"));
    EXPECT_FALSE(window_.isWindowModified());
    type("building.height", "31");
    EXPECT_EQ(session().assets().map.authored.buildings[0].height, 31);
    EXPECT_EQ(window_.actionTable()["undo"]->text(), "Undo Set Height of Building");
}

TEST_F(EditingInTheWindow, CopyPastesAtTheMouseAndAHiddenLayerIsNotDrawn) {
    clickButton("tool-select");
    clickAt({-40, -35});
    key(Qt::Key_C, Qt::ControlModifier);
    hoverAt({60, -50});
    key(Qt::Key_V, Qt::ControlModifier);
    EXPECT_LT(glm::distance(backlot::boundsOf(map().buildings.at(1).outline).centre(), Vec2(60, -50)), 1.5);

    const QColor roof = colourAt({-43, -33, 0});
    window_.actionTable()["show_buildings"]->trigger();
    EXPECT_LT(colourAt({-43, -33, 0}).lightness(), roof.lightness() - 30);
}

TEST_F(EditingInTheWindow, TheItemsPanelFindsSelectsAndLocks) {
    clickButton("tool-select");
    auto& list = child<QTableView>("items");
    EXPECT_EQ(list.model()->rowCount(), 5 + 4 + 1 + 2 + 1);
    clickAt({-40, -35});
    EXPECT_EQ(list.selectionModel()->selectedRows().at(0).data(), "hall");
    clickOn(child<QWidget>("lock_buildings_switch"));
    EXPECT_FALSE(list.selectionModel()->hasSelection());

    QTest::keyClicks(&child<QWidget>("itemSearch"), "road th");
    ASSERT_EQ(list.model()->rowCount(), 2);
    for (const int row : {0, 1}) {
        clickOn(*list.viewport(), list.visualRect(list.model()->index(row, 0)).center(), Qt::LeftButton,
                Qt::ControlModifier);
    }
    key(Qt::Key_Delete);
    EXPECT_THAT(map().roads,
                testing::ElementsAre(testing::Field(&Road::id, "west"), testing::Field(&Road::id, "east")));
    EXPECT_EQ(list.model()->rowCount(), 0);
}

TEST_F(EditingInTheWindow, EachStageOfTheNavmeshLooksDifferent) {
    lookAt({-20, -20, 0}, 40);
    clickButton("tool-why");
    std::vector<QImage> seen;
    for (const char* stage : {"Voxels", "Regions", "Contours", "Polygons"}) {
        choose("stage", stage);
        viewport().finishRendering();
        const QImage view = viewport().grab().toImage().copy(300, 200, 300, 200);
        EXPECT_THAT(seen, testing::Not(testing::Contains(view))) << stage;
        seen.push_back(view);
    }
}

TEST_F(EditingInTheWindow, ClosingOrOpeningWithChangesAsksFirst) {
    addBuilding();
    key(Qt::Key_N, Qt::ControlModifier);
    answer("Cancel");
    EXPECT_EQ(map().buildings.size(), 2);
    EXPECT_FALSE(window_.close());
    answer("Save");
    EXPECT_FALSE(window_.isVisible());
    EXPECT_THAT(test::contentsOf(file()), HasSubstr("building_1"));
}

TEST_F(EditingInTheWindow, AChangeOnDiskIsNoticedAndASaveThatDropsCommentsWarns) {
    folder_.write("cross.scene.json", "// by hand\n" + std::string(kScene));
    answer("Reload");
    EXPECT_FALSE(window_.isWindowModified());
    lookAt({0, 0, 0}, 260);
    addBuilding();
    key(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(question().toStdString(), HasSubstr("comments"));
    answer("Cancel");
    EXPECT_THAT(test::contentsOf(file()), testing::StartsWith("// by hand"));
}

TEST_F(EditingInTheWindow, AKeyMeantForTheWindowDoesNotReloadOverChanges) {
    addBuilding();
    folder_.write("cross.scene.json", "// by hand\n" + std::string(kScene));
    ASSERT_TRUE(QTest::qWaitFor([&] { return window_.findChild<QMessageBox*>("question") != nullptr; }));
    window_.findChild<QMessageBox*>("question")->defaultButton()->click();
    catchUp();
    EXPECT_EQ(map().buildings.size(), 2);
    EXPECT_TRUE(window_.isWindowModified());
}

TEST_F(EditingInTheWindow, ASaveTakesAValueThatWasTypedWithoutEnter) {
    addBuilding();
    clickButton("tool-select");
    clickAt({45, -45});
    QWidget& height = field("building.height");
    clickOn(height);
    QTest::keyClick(&height, Qt::Key_A, Qt::ControlModifier);
    QTest::keyClicks(&height, "33");
    window_.actionTable()["save"]->trigger();
    EXPECT_THAT(test::contentsOf(file()), HasSubstr(R"("height": 33)"));
}

TEST_F(EditingInTheWindow, AFailedAutosaveIsReportedWithNoFurtherEdit) {
    std::filesystem::create_directories(folder_ / "cross.scene.json.autosave/in the way");
    const auto said = std::make_shared<std::string>();
    window_.editing().said.listen([said](const std::string& text) { *said += text; });
    addBuilding();
    EXPECT_TRUE(QTest::qWaitFor([&] { return said->find("Autosave failed") != std::string::npos; }, 30'000));
}

TEST_F(EditingInTheWindow, AFailedSaveSaysWhyAndKeepsTheChanges) {
    addBuilding();
    permissions(file(), std::filesystem::perms::owner_read);
    key(Qt::Key_S, Qt::ControlModifier);
    EXPECT_THAT(question().toStdString(), HasSubstr("read-only"));
    answer("Close");
    EXPECT_TRUE(window_.isWindowModified());
    EXPECT_EQ(test::contentsOf(file()), kScene);
}

TEST_F(EditingInTheWindow, AnAutosaveBesideAFileIsOfferedWhenItOpens) {
    const auto autosave = folder_.write("cross.scene.json.autosave", kYard);
    key(Qt::Key_R, Qt::ControlModifier);
    answer("Discard Them");
    EXPECT_FALSE(exists(autosave));
    EXPECT_EQ(map().roads.size(), 4);
}

TEST_F(EditingInTheWindow, TheStartPageOpensASample) {
    window_.actionTable()["start_page"]->trigger();
    auto& samples = child<QListWidget>("samples");
    clickOn(*samples.viewport(),
            samples.visualItemRect(samples.findItems("district", Qt::MatchExactly).at(0)).center());
    EXPECT_EQ(window_.saving().file().filename(), "district.scene.json");
    EXPECT_EQ(child<QListWidget>("problems").count(), 0);
}

}  // namespace
}  // namespace backlot::ui
