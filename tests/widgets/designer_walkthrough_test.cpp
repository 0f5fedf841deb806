// docs/tutorial-designer.md, step by step. With BACKLOT_PICTURES=docs/images it takes that page's pictures.

#include "core/editing/roads/junctions.h"
#include "tests/support/process.h"
#include "tests/widgets/designer_fixture.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

#include <thread>

namespace backlot::ui {
namespace {

using testing::HasSubstr;

/// A kiosk with a pitched roof, modelled in centimetres.
constexpr const char* kKiosk =
    "v 0 0 0\nv 600 0 0\nv 600 0 -400\nv 0 0 -400\nv 0 260 0\nv 600 260 0\nv 600 260 -400\n"
    "v 0 260 -400\nv 0 380 -200\nv 600 380 -200\n"
    "f 1 2 6 5\nf 3 4 8 7\nf 2 3 7 10 6\nf 4 1 5 9 8\nf 5 6 10 9\nf 7 8 9 10\n";

class DesignersWalkthrough : public DesignerTest {
protected:
    const Map& compiled() { return session().assets().map; }
    void lookAtTheWholeMap() { lookAt({0, 0, 0}, 320); }

    void drawRoad(Vec2 from, Vec2 to, Qt::KeyboardModifiers modifiers = {}) {
        clickAt(from);
        clickAt(to, modifiers);
        key(Qt::Key_Return);
    }

    void reachMovingTraffic() {
        clickButton("new");
        EXPECT_EQ(editor().toolKind(), edit::ToolKind::Road);
        drawRoad({-140, 0}, {140, 0});
        ASSERT_EQ(map().roads.size(), 1);
        EXPECT_EQ(compiled().roads.size() + map().roads[0].forward + map().roads[0].backward, 3);

        clickAt({0, -100});
        hoverAt({0, 100});
        picture("tutorial-road");
        clickAt({0, 100});
        key(Qt::Key_Return);
        ASSERT_EQ(compiled().crossingCount(), 1);
        EXPECT_EQ(std::ranges::max(compiled().junctions, {}, &Junction::turnCount).turnCount, 12);
        key(Qt::Key_Z, Qt::ControlModifier);
        EXPECT_EQ(compiled().roads.size() + compiled().crossingCount(), 1);
        key(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        EXPECT_EQ(compiled().roads.size() + compiled().crossingCount(), 5);

        clickButton("tool-traffic");
        stroke({{-125, 0}, {0, 0}, {125, 0}});
        key(Qt::Key_Space);
        EXPECT_LE(actions_, 12);
        ASSERT_GE(world().vehicles.size(), 10);
        const Vec3 start = positionOf("traffic#0");
        ASSERT_TRUE(eventually([&] { return glm::distance(positionOf("traffic#0"), start) > 5; }));
        key(Qt::Key_Space);
    }

    void bendARoadAndBridgeIt() {
        clickButton("tool-select");
        clickAt({100, 0});
        stroke({{70, 0}, {70, -15}, {70, -25}}, [this] { picture("tutorial-bend"); });
        EXPECT_FALSE(compiled().strips.spotsNear({{70, -26.75}}, 0.7).empty());
        EXPECT_TRUE(compiled().strips.spotsNear({{70, 0}}, 10).empty());

        clickButton("tool-road");
        type("tool.height", "6");
        drawRoad({-90, -80}, {-90, 80});
        EXPECT_EQ(compiled().crossingCount(), 1);
        EXPECT_FALSE(compiled().strips.spotsNear({{-90, 0}, 6}, 2).empty());
        type("tool.height", "0");
    }

    void signalTheJunctionAndBanATurn() {
        clickButton("tool-select");
        lookAt({0, 0, 0}, 110);
        clickAt({0, 0});
        choose("node.control", "Signal");
        catchUp();
        EXPECT_EQ(compiled().signalCount(), 1);
        for (const edit::NodeTurn& turn : edit::turnsAt(editor().index(), editor().selection().begin()->id)) {
            if (turn.origin == "From the west" && turn.heading == "Left, to the north") {
                clickOn(field(QString::fromStdString("turn." + turn.ban.from + "." + turn.ban.to)),
                        QPoint(8, 8));
            }
        }
        picture("tutorial-junction");

        std::map<EntityId, char> cameFrom;
        std::map<std::string, int> taken;
        for (Frame at = 0; at <= frameAt(150); at += kFramesPerSecond) {
            goTo(at);
            for (const Vehicle& vehicle : world().vehicles) {
                const char arm = "ENWS"[std::lround(headingOf(Vec2(vehicle.position)) / 90) % 4];
                if (glm::length(vehicle.position) > 12) {
                    ++taken[{std::exchange(cameFrom[vehicle.id], arm), arm}];
                }
            }
        }
        EXPECT_EQ(taken["WN"], 0);
        EXPECT_GT(taken["WE"] + taken["WS"], 4);
        key(Qt::Key_Home);
        lookAtTheWholeMap();
    }

    void mendAGap() {
        clickButton("tool-road");
        drawRoad({-60, -60}, {-4.5, -60}, Qt::ControlModifier);
        auto& list = child<QListWidget>("problems");
        ASSERT_EQ(list.count(), 1);
        EXPECT_THAT(list.item(0)->text().toStdString(),
                    testing::ContainsRegex(R"(ends (0\.[89]|1).* m short of road)"));
        clickOn(*list.viewport(), list.visualItemRect(list.item(0)).center());
        EXPECT_LT(glm::distance(viewport().camera().target, Vec3(-4.5, -60, 0)), 1);
        picture("tutorial-problem");
        clickOn(child<QPushButton>("fix"));
        EXPECT_EQ(list.count(), 0);
        EXPECT_EQ(compiled().crossingCount(), 2);
        lookAtTheWholeMap();
    }

    void addAMeshAndAYard() {
        dropFile(folder_.write("kiosk.obj", kKiosk), {30, 46});
        auto& add = child<QPushButton>("addMesh");
        ASSERT_TRUE(eventually([&] { return add.isEnabled(); }));
        EXPECT_EQ(labelText("meshSize"), "600 m × 400 m, 380 m high");
        type("tool.scale", "0.01");
        EXPECT_EQ(labelText("meshSize"), "6 m × 4 m, 3.8 m high");
        picture("tutorial-mesh", add.window());
        clickOn(add);
        EXPECT_NEAR(compiled().meshes.floorsAt({30, 46.5}).at(0), 3.5, 0.3);

        clickButton("tool-wall");
        lookAt({44, 44, 0}, 40);
        for (const Vec2 corner : {Vec2(50.5, 40), {58, 40}, {58, 52}, {42, 52}, {42, 40}, {50, 40}}) {
            clickAt(corner);
        }
        key(Qt::Key_Return);
        ASSERT_EQ(map().walls.size(), 1);
        EXPECT_EQ(glm::distance(map().walls[0].line.front(), map().walls[0].line.back()), 0.5);
    }

    void findOutWhyTheDoorwayIsBare() {
        clickButton("tool-why");
        auto& bake = child<QPushButton>("bake");
        QTest::mouseClick(&bake, Qt::LeftButton);
        EXPECT_EQ(bake.text(), "Cancel");
        ASSERT_TRUE(eventually([&] { return bake.text() == "Bake All"; }));
        EXPECT_THAT(labelText("baked").toStdString(), HasSubstr("tiles in"));

        clickAt({50.25, 40});
        EXPECT_THAT(labelText("navAnswer").toStdString(), HasSubstr("opening 0.5 m, agent needs 0.6 m"));
        picture("tutorial-why");
        clickButton("tool-path");
        clickAt({46, 34});
        clickAt({55, 48});
        EXPECT_THAT(labelText("navAnswer").toStdString(), HasSubstr("Partial path"));
        type("navmesh.agent_radius", "0.15");
        EXPECT_THAT(labelText("navAnswer").toStdString(), HasSubstr("Complete path"));
        picture("tutorial-path");
        key(Qt::Key_N);
        lookAtTheWholeMap();
    }

    void surroundABuilding() {
        clickButton("tool-building");
        stroke({{90, 30}, {120, 60}});
        clickButton("crowd");
        type("tool.units", "5000");
        stroke({{30, -75}, {90, -75}, {155, -75}});
        clickAt({90, -75}, {}, Qt::RightButton);
        chooseFromContextMenu("set_goal");
        clickAt({105, 45});
        ASSERT_EQ(world().crowd.size(), 5000);
        goTo(frameAt(120));
        picture("tutorial-crowd");
        std::array<int, 4> bySide{};
        for (std::uint32_t unit = 0; unit < 5000; unit += 10) {
            const Vec2 offset = Vec2(positionOf("crowd_1#" + std::to_string(unit))) - Vec2(105, 45);
            bySide.at(std::lround(headingOf(offset) / 90) % 4) += glm::length(offset) < 50 ? 1 : 0;
        }
        EXPECT_THAT(bySide, testing::Each(testing::Gt(25)));
    }

    void deleteARoadInTheMiddleOfTheRun() {
        goTo(frameAt(20));
        clickAt({0, 70});
        key(Qt::Key_Delete);
        EXPECT_EQ(frame(), frameAt(20));
        EXPECT_FALSE(session().playing());
        EXPECT_TRUE(compiled().strips.spotsNear({{0, 70}}, 20).empty());
        EXPECT_EQ(viewport().camera().distance, 320);
    }

    void saveAs(const std::filesystem::path& file, Qt::KeyboardModifiers modifiers) {
        key(Qt::Key_S, modifiers);
        nameFile(file);
        ASSERT_TRUE(eventually([&] { return !QApplication::activeModalWidget(); }));
    }

    void saveReopenAndSave() {
        saveAs(folder_ / "district", Qt::ControlModifier);
        EXPECT_FALSE(window_.isWindowModified());
        key(Qt::Key_R, Qt::ControlModifier);
        EXPECT_EQ(editor().document().undoName(), "");
        saveAs(folder_ / "again.scene.json", Qt::ControlModifier | Qt::ShiftModifier);
        const std::string first = test::contentsOf(folder_ / "district.scene.json");
        EXPECT_THAT(first, HasSubstr(R"("file": "kiosk.obj")"));
        EXPECT_EQ(test::contentsOf(folder_ / "again.scene.json"), first);
    }

    void recoverFromACrash() {
        const std::filesystem::path file = folder_ / "district.scene.json";
        const std::size_t buildings = map().buildings.size();
        qputenv("BACKLOT_DOOMED_FILE", file.c_str());
        // Not by QProcess, whose way of starting a program stops ThreadSanitizer.
        const test::TempDir apart;
        std::jthread other([&, program = QCoreApplication::applicationFilePath().toStdString()] {
            test::runProgram({"sh", "-c", R"(echo $$ >pid; exec "$0" "$@")", program,
                              "--gtest_also_run_disabled_tests",
                              "--gtest_filter=*.DISABLED_EditsUntilItIsKilled"},
                             apart / "");
        });
        ASSERT_TRUE(eventually([&] { return exists(edit::autosaveOf(file)); }));
        EXPECT_THAT(findLeftovers(), testing::IsEmpty());
        ASSERT_EQ(test::runProgram({"sh", "-c", "kill -9 $(cat pid)"}, apart / "").status, 0);
        other.join();

        window_.saving().offerLeftovers();
        EXPECT_THAT(question().toStdString(), HasSubstr("unsaved changes to district.scene.json"));
        answer("Not Now");
        window_.saving().offerLeftovers();
        answer("Recover");
        EXPECT_EQ(map().buildings.size(), buildings + 1);
        EXPECT_TRUE(window_.isWindowModified());
        key(Qt::Key_S, Qt::ControlModifier);
        EXPECT_THAT(test::contentsOf(file), HasSubstr("building_2"));
        EXPECT_FALSE(exists(edit::autosaveOf(file)));
    }
};

TEST_F(DesignersWalkthrough, FromAnEmptyMapToASavedDistrict) {
    window_.resize(1400, 900);
    ASSERT_NO_FATAL_FAILURE(reachMovingTraffic());
    ASSERT_NO_FATAL_FAILURE(bendARoadAndBridgeIt());
    ASSERT_NO_FATAL_FAILURE(signalTheJunctionAndBanATurn());
    ASSERT_NO_FATAL_FAILURE(mendAGap());
    ASSERT_NO_FATAL_FAILURE(addAMeshAndAYard());
    ASSERT_NO_FATAL_FAILURE(findOutWhyTheDoorwayIsBare());
    ASSERT_NO_FATAL_FAILURE(surroundABuilding());
    ASSERT_NO_FATAL_FAILURE(deleteARoadInTheMiddleOfTheRun());
    ASSERT_NO_FATAL_FAILURE(saveReopenAndSave());
    ASSERT_NO_FATAL_FAILURE(recoverFromACrash());
}

// The program that the last step starts and kills.
TEST_F(DesignersWalkthrough, DISABLED_EditsUntilItIsKilled) {
    window_.open({qgetenv("BACKLOT_DOOMED_FILE").toStdString()}, [] {});
    catchUp();
    lookAtTheWholeMap();
    clickButton("tool-building");
    stroke({{-60, 30}, {-30, 60}});
    EXPECT_TRUE(eventually([] { return false; })) << "it was not killed";
}

}  // namespace
}  // namespace backlot::ui
