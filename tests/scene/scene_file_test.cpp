#include "core/scene/grid.h"
#include "tests/scene/reading.h"

#include <clocale>

namespace backlot::test {
namespace {

using namespace testing;
namespace fs = std::filesystem;

// The fixture is a released file: never edit it, and add another for each new version.
TEST(VersionOne, TheMapReadsAsItWasMeant) {
    const AuthoredMap map = must(loadScene(versionOneFixture())).setup.map;
    EXPECT_EQ(map.credit, "Drawn for the tests");
    EXPECT_EQ(map.ground, (Bounds{{-200, -200}, {200, 200}}));
    EXPECT_EQ(map.driveOn, DrivingSide::Left);
    ASSERT_EQ(map.nodes.size(), 5);
    EXPECT_EQ(map.nodes[0], (Node{"west", {-150, 0, 0}, Control::Auto, true}));
    EXPECT_EQ(map.nodes[2], (Node{"east", {150, 0, 2.5}, Control::AllWayStop}));
    using enum TurnDirection;
    ASSERT_EQ(map.roads.size(), 4);
    EXPECT_EQ(map.roads[0], (Road{.id = "quay",
                                  .from = "west",
                                  .to = "cross",
                                  .via = {{{-70, 10}, {}}, {{-40, 0}, 0}},
                                  .forward = 2,
                                  .backward = 2,
                                  .speed = 16.7,
                                  .laneWidth = 3.25,
                                  .pavement = 3,
                                  .curve = Curve::Rounded,
                                  .roadClass = RoadClass::Avenue,
                                  .name = "Rue du Marché",
                                  .forwardArrows = {{Left, Straight}, {Right, Back}},
                                  .backwardArrows = {{}, {Straight}}}));
    EXPECT_TRUE(map.roads[2].roundabout);
    EXPECT_THAT(map.bans, ElementsAre(TurnBan{"mews", "cross", "hill"}));
    EXPECT_THAT(map.buildings, ElementsAre(_, Building{"loft", {{-40, 30}, {-20, 30}, {-30, 50}}, 6, 3.5}));
    EXPECT_THAT(map.speedZones,
                ElementsAre(SpeedZone{"school", {{60, -20}, {100, -20}, {100, 20}, {60, 20}}, 5}));
}

TEST(VersionOne, TheLevelAndItsNavmeshReadAsTheyWereMeantAndSaveAlike) {
    const std::filesystem::path file = versionOneFixture().replace_filename("version_1_level.scene.json");
    const Scene scene = must(loadScene(file));
    const AuthoredMap& map = scene.setup.map;
    EXPECT_THAT(scene.warnings, IsEmpty());
    EXPECT_THAT(map.nodes.at(1).phases, ElementsAre(SignalPhase{{"main"}, 25}));
    EXPECT_THAT(map.walls, ElementsAre(WallLine{"fence", {{0, 30}, {9, 30}}, 2, 1.5, 0.1}));
    EXPECT_THAT(map.props, ElementsAre(Prop{"gate", PropKind::Gate, {12, 30, 2}, 90, Vec3(6, 0.2, 1), true}));
    EXPECT_THAT(map.meshes,
                ElementsAre(PlacedMesh{"pier", "pier.fbx", {5, 6, 7}, 30, 0.01, 2, UpAxis::Z, false}));
    EXPECT_EQ(map.navmesh.of(NavProfile::Large).agentHeight, 4);
    EXPECT_THAT(map.navmesh.costs, ElementsAre(1, 10, 1, 1));
    EXPECT_THAT(
        map.navAreas,
        ElementsAre(NavArea{"zebra", {{-42, -5}, {-38, -5}, {-38, 5}, {-42, 5}}, AreaKind::Crossing, 1, 2}));
    EXPECT_THAT(map.navLinks, ElementsAre(NavLink{"jump", {0, 32, 2}, {0, 36, 0}, false}));
    EXPECT_EQ(map.trafficAreas.at(0).count, 4);
    EXPECT_EQ(sceneText(scene), contentsOf(file));
}

TEST(VersionOne, CrowdsReadAsTheyWereMeantAndSaveToTheSameBytes) {
    const std::filesystem::path file = versionOneFixture().replace_filename("version_1_crowds.scene.json");
    const Scene scene = must(loadScene(file));
    const auto& setup = scene.setup;
    EXPECT_THAT(scene.warnings, IsEmpty());
    EXPECT_EQ(setup.map.buildings.at(0),
              (Building{"keep", {{20, 0}, {30, 0}, {30, 10}, {20, 10}}, 0, 8, 2, 500, false}));
    EXPECT_EQ(setup.unitOf(setup.crowds.at(0)), (UnitType{"ogre", 1, 3, 3, 900, 80, 1.5, 9}));
    EXPECT_EQ(
        setup.crowds.at(0),
        (CrowdSetup{"ogres", 4, {{0, 0}, {9, 0}, {9, 9}}, {}, 3, {}, 2, {}, "ogre", 5, 6, 30, 75, "keep"}));
    EXPECT_EQ(setup.crowdTuning, CrowdTuning{.cohesion = 0.25F});
    EXPECT_EQ(setup.script.at(1), (Command{.frame = 30, .action = Action::Tune, .term = "side_step"}));
    EXPECT_EQ(sceneText(scene), contentsOf(file));
}

TEST(VersionOne, TheRunReadsAsItWasMeant) {
    const Scene scene = must(loadScene(versionOneFixture()));
    const auto& setup = scene.setup;
    EXPECT_EQ(setup.seed, UINT64_MAX);
    EXPECT_EQ(setup.trafficCount, 3);
    EXPECT_EQ(setup.focus, Target("car"));
    EXPECT_THAT(setup.vehicleTypes, Contains(testing::Field(&VehicleType::name, "bus")));
    EXPECT_THAT(setup.vehicles, IsSupersetOf({VehicleSetup{.id = "car",
                                                           .type = "taxi",
                                                           .at = {{-120, 8}, {}},
                                                           .heading = 5,
                                                           .speed = 2,
                                                           .driver = "p1",
                                                           .passengers = {"p2"}},
                                              VehicleSetup{"spare", "sedan", {{-100, -100}, 0}}}));
    EXPECT_THAT(setup.peds, Contains(PedSetup{"p3", Place{{-95, -16}, {}}, 90, 2}));
    EXPECT_EQ(setup.player, "p3");
    ASSERT_EQ(setup.crowds.size(), 2);
    EXPECT_EQ(setup.crowds[0],
              (CrowdSetup{"red", 50, {{-90, 60}, {-60, 60}, {-60, 100}, {-90, 100}}, 0.4, 2, 1, 2, "depot"}));
    EXPECT_EQ(setup.crowds[1].goal, Target(Place{{75, 120}, {}}));
    EXPECT_THAT(
        setup.script,
        IsSupersetOf({Command{0, "car", Action::Cruise, {}, 9, 1},
                      Command{30, "car", Action::GoTo, Place{{100, 1.75}, {}}},
                      Command{61, "car", Action::Stop},
                      Command{90, "red#4", Action::Teleport, Place{{-70, 120}, 0}},
                      Command{120, "traffic#0", Action::Remove},
                      Command{.frame = 150,
                              .actor = "rig",
                              .action = Action::Drive,
                              .steer = -0.5,
                              .throttle = 1,
                              .brake = 0.25,
                              .handbrake = true,
                              .reverse = true},
                      Command{.frame = 180,
                              .actor = "rig",
                              .action = Action::SetHandling,
                              .mass = 9000,
                              .traction = 0.5,
                              .brakeForce = 0.7,
                              .lock = 40},
                      Command{.frame = 210,
                              .actor = "rig",
                              .action = Action::SeamFault,
                              .fault = SeamFault::Late,
                              .seconds = 2},
                      Command{240, "", Action::Focus, "rig"},
                      Command{.frame = 270, .action = Action::Adapter, .adapter = AdapterKind::Null}}));
    EXPECT_EQ(setup.vehicles.at(1), (VehicleSetup{"rig", "semi", {{100, 100}}, 0, 0, true, 0.9, 0.2}));
    EXPECT_EQ(setup.lod, (LodTuning{50.5, 300, 10, 20, 500, 4}));
    EXPECT_EQ(setup.tier, TierChoice::Dummy);
    EXPECT_EQ(setup.adapter, AdapterKind::Null);
    EXPECT_THAT(scene.expectations,
                ElementsAre(Expectation{"car.speed == 0", 12}, Expectation{"car.speed < 15", {}, true},
                            Expectation{"red#4.y > 100"}));
    EXPECT_THAT(warningsOf(scene), Each(Not(HasSubstr("unknown key"))));
}

TEST(VersionOne, SavesToTheSameBytes) {
    EXPECT_EQ(sceneText(must(loadScene(versionOneFixture()))), contentsOf(versionOneFixture()));
}

TEST(SceneFile, DefaultsAreLeftOutOfASave) {
    const Scene scene = sceneFrom(R"("seed": 1, "drive_on": "right", "traffic": {"count": 0}, "roads": [],
                                     "ground": null)");
    EXPECT_THAT(scene.warnings, IsEmpty());
    EXPECT_EQ(sceneText(scene), "{\n  \"format\": \"backlot-scene\",\n  \"version\": 1\n}\n");
}

TEST(SceneFile, ItemsWithoutIdsGetFreeOnes) {
    const Scene scene =
        sceneFrom(R"("vehicles": [{"id": "vehicle_1", "at": [0, 0]}, {"at": [9, 0]}, {"at": [18, 0]}])");
    ASSERT_EQ(scene.setup.vehicles.size(), 3);
    EXPECT_EQ(scene.setup.vehicles[1].id, "vehicle_1_");
    EXPECT_EQ(scene.setup.vehicles[2].id, "vehicle_2");
}

TEST(SceneFile, ABuildingStandsOnItsLowestGivenCorner) {
    const Scene scene = sceneFrom(R"("buildings": [{"outline": [[0, 0, 7], [9, 0], [9, 9, 5]]}])");
    EXPECT_EQ(scene.setup.map.buildings.at(0).floor, 5);
}

TEST(SceneFile, UnknownKeysWarnSuggestAndSurviveASave) {
    Scene scene = sceneFrom(R"("studio": {"owner": ["a", null, 1.5]}, "traffic": {"cuont": 4},
        "nodes": [{"id": "a", "at": [0, 0], "colour": 1}, {"id": "b", "at": [9, 0], "colour": 2}])");
    EXPECT_THAT(
        warningsOf(scene),
        UnorderedElementsAre(AllOf(StartsWith("studio: unknown key"), HasSubstr("nearest known key")),
                             AllOf(StartsWith("traffic.cuont: "), HasSubstr(R"(did you mean "count"?)")),
                             StartsWith("nodes[0].colour and 1 more: ")));

    scene.setup.map.nodes.erase(scene.setup.map.nodes.begin());
    EXPECT_THAT(sceneText(scene), AllOf(HasSubstr(R"("studio": {"owner": ["a", null, 1.5]})"),
                                        HasSubstr(R"("traffic": {"cuont": 4})"),
                                        HasSubstr(R"({"id": "b", "at": [9, 0], "colour": 2})")));
}

TEST(SceneFile, AllOfVersionOneIsSimulated) {
    const Scene scene = must(loadScene(versionOneFixture()));
    EXPECT_THAT(warningsOf(scene), IsEmpty());
    EXPECT_EQ(scene.setup.vehicles.size(), 4);
    EXPECT_EQ(scene.setup.script.size(), 14);
}

TEST(SceneFile, MissionsComeBackWithEveryKey) {
    const std::filesystem::path file = versionOneFixture().parent_path() / "version_1_missions.scene.json";
    const Scene scene = must(loadScene(file));
    EXPECT_THAT(warningsOf(scene), IsEmpty());
    EXPECT_EQ(scene.setup.missionTuning.ramContacts, 5);
    EXPECT_EQ(scene.setup.script.at(2).heading, 90);
    EXPECT_EQ(scene.setup.script.at(8).offset, Vec2(12, -0.5));
    EXPECT_EQ(scene.setup.script.at(9).siren, SirenPolicy::Never);
    EXPECT_EQ(sceneText(scene), contentsOf(file));
}

TEST(SceneFile, AnExpectationOfAnUnknownIdWarns) {
    EXPECT_THAT(warningsOf(sceneFrom(R"("expect": [{"that": "ghost.x > 1"}])")),
                ElementsAre(StartsWith(R"(expect[0].that: nothing has the id "ghost")")));
}

TEST(SceneFile, FilesAsPeopleSaveThemReadTheSame) {
    const std::string plain =
        sceneWith(R"("credit": "é // /* ,] \" ", "nodes": [{"id": "a", "at": [1.5, 2]}])");
    std::string utf16 = "\xFF\xFE";
    std::string latin1 = plain;
    latin1.replace(latin1.find("é"), 2, "\xE9");
    for (const char c : latin1) {
        utf16 += {c, '\0'};
    }
    const std::string edited =
        "// A note\r\n{\"format\": \"backlot-scene\", /* , */ \"version\": 1.0,\r\n"
        R"("credit": "\u00e9 // /* ,] \" ", "nodes": [{"id": "a", "at": [15e-1, 2,],}, // x)"
        "\r\n],\r\n}\r\n";
    const std::string expected = sceneText(must(readScene(plain)));
    EXPECT_THAT(expected, HasSubstr(R"("é // /* ,] \" ")"));
    for (const std::string& text : {"\xEF\xBB\xBF" + plain, latin1, utf16, edited}) {
        EXPECT_EQ(sceneText(must(readScene(text))), expected);
    }
}

TEST(SceneFile, ADecimalCommaLocaleChangesNothing) {
    const std::string before = std::setlocale(LC_ALL, nullptr);
    if (!std::setlocale(LC_ALL, "de_DE.UTF-8") && !std::setlocale(LC_ALL, "fr_FR.UTF-8")) {
        GTEST_SKIP() << "no German or French locale is installed";
    }
    const std::string text = sceneText(must(loadScene(versionOneFixture())));
    std::setlocale(LC_ALL, before.c_str());
    EXPECT_EQ(text, contentsOf(versionOneFixture()));
}

TEST(Saving, ReplacesTheFileAndLeavesNothingBeside) {
    const TempDir dir;
    const fs::path file = dir.write("tö wn.scene.json", "old");
    ASSERT_EQ(errorOf(saveScene(sceneFrom(R"("seed": 9)"), file)), "no error");
    EXPECT_EQ(must(loadScene(file)).setup.seed, 9);
    EXPECT_EQ(std::distance(fs::directory_iterator(dir / ""), {}), 1);
}

TEST(Saving, AFailureSaysWhyAndLeavesTheOldFileWhole) {
    const TempDir dir;
    const fs::path file = dir.write("a.scene.json", "old");
    fs::permissions(file, fs::perms::owner_read);
    EXPECT_THAT(errorOf(saveScene({}, file)),
                EndsWith("a.scene.json: cannot be written: the file is read-only"));
    EXPECT_EQ(contentsOf(file), "old");
    EXPECT_THAT(errorOf(saveScene({}, dir / "no/b.scene.json")),
                HasSubstr("b.scene.json: cannot be written: "));
    EXPECT_THAT(errorOf(saveScene({}, dir / "")), HasSubstr("is a directory"));
}

TEST(Grid, IsASquareOfSignalsAboutTheOrigin) {
    const AuthoredMap map = generateGrid({.size = 4, .spacing = 100, .lanes = 2}).value();
    ASSERT_EQ(map.nodes.size(), 16);
    EXPECT_EQ(map.nodes.front().at, Vec3(-150, -150, 0));
    EXPECT_EQ(map.nodes.back().at, Vec3(150, 150, 0));
    EXPECT_THAT(map.nodes, Each(testing::Field(&Node::control, Control::Signal)));
    EXPECT_THAT(map.roads, AllOf(SizeIs(24), Each(testing::Field(&Road::forward, 2)),
                                 Each(testing::Field(&Road::backward, 2))));
    EXPECT_EQ(must(readScene(sceneText(sceneOf(map)))).setup.map, map);
}

TEST(Grid, RefusesWhatCannotBeDriven) {
    EXPECT_THAT(errorOf(generateGrid({.size = 1})), StartsWith("--size"));
    EXPECT_THAT(errorOf(generateGrid({.size = 100'000})), StartsWith("--size"));
    EXPECT_THAT(errorOf(generateGrid({.spacing = 30, .lanes = 3})), StartsWith("--spacing"));
    EXPECT_THAT(errorOf(generateGrid({.lanes = 0})), StartsWith("--lanes"));
}

}  // namespace
}  // namespace backlot::test
