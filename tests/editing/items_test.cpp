#include "core/editing/commands.h"
#include "core/editing/references.h"
#include "core/editing/roads/draping.h"
#include "core/editing/roads/reshaping.h"
#include "core/map/level/level_navmesh.h"
#include "tests/editing/desk.h"
#include "tests/support/play.h"

namespace backlot::edit {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

constexpr std::string_view kTown = R"(
    "ground": [[-200, -200], [200, 200]],
    "nodes": [{"id": "w", "at": [-150, 0]}, {"id": "e", "at": [150, 0]}],
    "roads": [{"id": "main", "from": "w", "to": "e", "surface": "cobbles"}],
    "buildings": [{"id": "hq", "outline": [[20, 20], [60, 20], [60, 40], [20, 40]]},
                  {"id": "shed", "height": 3, "outline": [[-60, 20], [-40, 20], [-40, 40], [-60, 40]]}],
    "vehicles": [{"id": "car", "at": [-100, -1.75]}, {"id": "van", "type": "van", "at": [100, 60]}],
    "crowds": [{"id": "red", "count": 20, "area": [[-90, 80], [-60, 110]], "goal": "hq"}],
    "focus": {"follow": "car"},
    "script": [{"time": 0, "actor": "car", "do": "go_to", "target": "hq"},
               {"time": 1, "actor": "van", "do": "pursue", "target": "car"},
               {"time": 2, "actor": "red#15", "do": "remove"},
               {"time": 3, "actor": "van", "do": "stop", "note": "mine"}],
    "expect": [{"by": 9, "that": "car.speed > 1 and van.speed == 0"}])";

class Items : public Desk {
protected:
    Items() {
        open(kTown);
        editor.setTool(ToolKind::Select);
    }

    std::vector<std::string> selected() const {
        std::vector<std::string> ids;
        std::ranges::transform(editor.selection(), std::back_inserter(ids), &ItemRef::id);
        return ids;
    }

    nav::Path walk(Vec2 from, Vec2 to) {
        compile();
        return *answer(*editor.assets(), {.from = Vec3(from, 0), .to = Vec3(to, 0)}, Progress())->path;
    }
};

TEST_F(Items, ClickBoxShiftAndCtrlSelect) {
    click({-100, -1.75});
    EXPECT_THAT(selected(), ElementsAre("car"));
    click({.at = {30, 30}, .shift = true});
    EXPECT_THAT(selected(), ElementsAre("hq", "car"));
    click({.at = {-100, -1.75}, .control = true});
    EXPECT_THAT(selected(), ElementsAre("hq"));
    drag({{-70, 10}, {110, 70}});
    EXPECT_THAT(selected(), ElementsAre("hq", "shed", "van"));
    click({0, 150});
    EXPECT_THAT(selected(), IsEmpty());
    EXPECT_FALSE(editor.document().modified());
}

TEST_F(Items, ALockedOrHiddenLayerCannotBePicked) {
    for (const Editor::LayerState state : {Editor::LayerState{.hidden = true}, {.locked = true}}) {
        editor.setState(ItemLayer::Buildings, state);
        drag({{-70, 10}, {110, 70}});
        EXPECT_THAT(selected(), ElementsAre("van"));
    }
}

TEST_F(Items, OneValueGoesToAllThatAreSelectedInOneStep) {
    drag({{-70, 10}, {70, 50}});
    EXPECT_EQ(property("building.height").value, PropertyValue());
    EXPECT_THAT(property("building.height").setText("-4").error().cause, HasSubstr("from 0.01 to 10000 m"));
    EXPECT_THAT(property("building.height").setText("tall").error().cause, HasSubstr("not a number"));
    EXPECT_TRUE(property("building.height").setText("12,5 m"));
    EXPECT_THAT(map().buildings, testing::Each(testing::Field(&Building::height, 12.5)));
    EXPECT_EQ(editor.document().undoName(), "Set Height of 2 Buildings");
    editor.undo();
    EXPECT_FALSE(editor.document().modified());
}

TEST_F(Items, DraggingMovesTurnsAndReshapes) {
    drag({{30, 30}, {40, 80}});
    EXPECT_EQ(boundsOf(map().buildings[0].outline), (Bounds{{30, 70}, {70, 90}}));
    drag({{50, 96}, {0, 80}});
    EXPECT_EQ(boundsOf(map().buildings[0].outline), (Bounds{{40, 60}, {60, 100}}));
    drag({{60, 80}, {75, 80}});
    EXPECT_EQ(map().buildings[0].outline.size(), 5);
    editor.doubleClick(at({75, 80}));
    EXPECT_EQ(map().buildings[0].outline.size(), 4);
}

TEST_F(Items, ARenameIsFollowedByAllThatNamesIt) {
    click({-100, -1.75});
    EXPECT_THAT(property("id").set("van").error().cause, HasSubstr("already has the id"));
    set("id", "my car");
    EXPECT_THAT(text(), AllOf(Not(HasSubstr(R"("car")")), HasSubstr("'my car'.speed > 1"),
                              HasSubstr(R"("follow": "my car")")));
    click({0, 0});
    set("id", "high");
    EXPECT_THAT(text(), HasSubstr(R"("id": "high", "from": "w", "to": "e", "surface": "cobbles")"));
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(Items, DeletingTakesWhatNamesItAndLeavesTheRest) {
    click({-100, -1.75});
    deleteSelection(editor);
    click({30, 30});
    deleteSelection(editor);
    click({-75, 95});
    set("crowd.units", 10.0);
    ASSERT_EQ(editor.scene().setup.script.size(), 1);
    EXPECT_THAT(text(), AllOf(HasSubstr(R"("do": "stop", "note": "mine")"), Not(HasSubstr("pursue")),
                              Not(HasSubstr("hq"))));
    EXPECT_EQ(faultOnReopening(), "");
    compile();
}

TEST_F(Items, ACopyPastesIntoAnotherSceneWithItsOrdersAndFreshIds) {
    selectAll(editor);
    const std::string copied = copyOfSelection(editor);
    open(kTown);
    ASSERT_TRUE(paste(editor, copied, {0, -500}));
    EXPECT_EQ(compiled().authored.roads.size(), 2);
    const Scene& scene = editor.scene();
    EXPECT_EQ(scene.setup.crowds.at(1).goal, Target(map().buildings.at(2).id));
    EXPECT_EQ(std::ranges::count(scene.setup.script, scene.setup.vehicles.at(2).id, &Command::actor), 1);
    EXPECT_NEAR(editor.index().boundsOf(editor.selection()).centre().y, -500, 1);
    EXPECT_EQ(faultOnReopening(), "");
    EXPECT_FALSE(paste(editor, "some words", {0, 0}));
}

TEST_F(Items, AVehicleSnapsToALaneOrABayAndIsRefusedInsideABuilding) {
    draw(ToolKind::Prop, {});
    set("tool.kind", "Parking bay");
    drag({{0, -20}, {0, -40}});
    draw(ToolKind::Vehicle, {{50.3, 2.4}, {0.5, -21}, {30, 30}});
    EXPECT_THAT(said, HasSubstr(R"(inside building "hq")"));
    const std::vector<VehicleSetup>& vehicles = editor.scene().setup.vehicles;
    ASSERT_EQ(vehicles.size(), 4);
    EXPECT_EQ(std::pair(vehicles[2].at.at.y, vehicles[2].heading), std::pair(1.75, 180.0));
    EXPECT_EQ(std::pair(vehicles[3].at.at, vehicles[3].heading), std::pair(Vec2(0, -20), 270.0));
}

TEST_F(Items, BrushedTrafficStartsUnderTheBrushAndASecondStrokeIsRejected) {
    editor.setTool(ToolKind::Traffic);
    drag({{20, 0}, {100, 0}});
    EXPECT_EQ(said, "Placed 6 vehicles on 240 m of lane.");
    drag({{30, 0}, {90, 0}});
    EXPECT_THAT(said, AllOf(HasSubstr("Placed 0"), HasSubstr("Rejected 5")));
    const test::Play play(editor.scene().setup);
    ASSERT_EQ(play.world.vehicles.size(), 2 + 6);
    for (const Vehicle& vehicle : std::span(play.world.vehicles).subspan(2)) {
        EXPECT_NEAR(vehicle.position.x, 60, 61);
    }
}

TEST_F(Items, TheCrowdBrushCountsWhatHasNoRoomAndAGoalIsPointedAt) {
    editor.setTool(ToolKind::Crowd);
    set("tool.units", 5000.0);
    click({0, -60});
    const int inTheOpen = editor.scene().setup.crowds.back().count;
    EXPECT_THAT(said, HasSubstr("Rejected " + std::to_string(5000 - inTheOpen)));
    click({40, 30});
    EXPECT_LT(editor.scene().setup.crowds.back().count, inTheOpen / 2);

    draw(ToolKind::Goal, {});
    click({-50, 30});
    EXPECT_EQ(editor.scene().setup.crowds.back().goal, Target("shed"));
}

TEST_F(Items, WallsGatesAreasAndLinksShapeAPath) {
    draw(ToolKind::Wall, {{2, -60}, {20, -60}, {20, -100}, {-20, -100}, {-20, -60}, {-2, -60}});
    EXPECT_EQ(walk({0, -40}, {0, -80}).status, nav::PathStatus::Complete);
    draw(ToolKind::Prop, {});
    set("tool.kind", "Gate");
    click({0, -60});
    EXPECT_EQ(walk({0, -40}, {0, -80}).status, nav::PathStatus::Partial);
    set("prop.open", true);
    EXPECT_EQ(walk({0, -40}, {0, -80}).status, nav::PathStatus::Complete);

    editor.setTool(ToolKind::NavArea);
    drag({{-25, -70}, {25, -65}});
    EXPECT_EQ(walk({0, -40}, {0, -80}).status, nav::PathStatus::Partial);
    draw(ToolKind::NavLink, {{10, -55}, {10, -75}});
    EXPECT_NEAR(walk({0, -40}, {0, -80}).length, std::hypot(10, 15) + 20 + std::hypot(10, 5), 1);
}

TEST_F(Items, ACostlyAreaIsWalkedRound) {
    editor.setTool(ToolKind::NavArea);
    set("tool.area", "Crossing");
    drag({{-10, -70}, {10, -50}});
    EXPECT_NEAR(walk({0, -40}, {0, -80}).length, 40, 0.5);
    set("navmesh.crossing", 10.0);
    EXPECT_GT(walk({0, -40}, {0, -80}).length, 47);
}

TEST_F(Items, ARealCarStopsAtAWall) {
    draw(ToolKind::Wall, {{-80, -10}, {-80, 10}});
    backlot::Setup setup = editor.scene().setup;
    setup.script = {{.actor = "car", .action = Action::Drive, .throttle = 1}};
    test::Play play(setup);
    play.run(6);
    EXPECT_NEAR(play.number("car.x"), -82.5, 1);
}

/// Ridges that run north, from 6 to 14 m high.
std::shared_ptr<const MeshGeometry> ridges() {
    auto hill = std::make_shared<MeshGeometry>(
        MeshGeometry{.up = UpAxis::Z, .min = {-100, -50, 0}, .max = {100, 50, 14}});
    for (std::uint32_t i = 0; i <= 40; ++i) {
        const double x = 5.0 * i - 100;
        const double z = 10 + 4 * std::cos(x / 25);
        hill->vertices.insert(hill->vertices.end(), {{x, -50, z}, {x, 50, z}});
        if (i > 0) {
            hill->faces.insert(hill->faces.end(),
                               {{{2 * i - 2, 2 * i, 2 * i + 1}}, {{2 * i - 2, 2 * i + 1, 2 * i - 1}}});
        }
    }
    return hill;
}

TEST_F(Items, OnASlopeABuildingReachesTheGroundAndAnAreaIsPickedWhereItIsSeen) {
    open(R"("ground": [[-200, -200], [200, 200]])");
    addMesh(editor, {.id = "hill", .file = "hill.obj", .geometry = ridges()});
    compile();
    draw(ToolKind::Building, {{0, 0}, {40, 0}, {40, 10}, {0, 10}});
    EXPECT_NEAR(map().buildings.at(0).floor, 10 + 4 * std::cos(40.0 / 25), 0.05);
    EXPECT_NEAR(map().buildings[0].floor + map().buildings[0].height, 14 + 8, 0.05);

    draw(ToolKind::SpeedZone, {{-5, -40}, {5, -40}, {5, -35}, {-5, -35}});
    editor.setTool(ToolKind::Select);
    editor.select({});
    click({.at = {0, -37.5 + 14}, .drift = {0, -1}});
    EXPECT_THAT(selected(), ElementsAre("speed_zone_1"));
}

TEST_F(Items, ARoadDrapesOverTerrainAndGetsNoParapets) {
    open(R"("ground": [[-200, -200], [200, 200]])");
    addMesh(editor, {.id = "hill", .file = "hill.obj", .geometry = ridges()});
    EXPECT_TRUE(compiled().ground.empty());
    draw(ToolKind::Road, {{-80, 0}, {80, 0}});
    const Map& after = compiled();
    for (const Section& section : after.roads.at(0).sections) {
        // Towards its ends it rises to meet its turnarounds.
        const double most = std::abs(section.at.x) < 45 ? 0.22 : 0.55;
        EXPECT_THAT(section.at.z - terrainAt(after.meshes, Vec2(section.at)).value(),
                    AllOf(testing::Ge(-0.02), testing::Le(most)));
    }
    for (const Lane& lane : after.lanes) {
        for (const Vec3 point : pointsOf(lane)) {
            EXPECT_GE(point.z - terrainAt(after.meshes, Vec2(point)).value(), -0.02) << point.x;
        }
    }
    EXPECT_EQ(std::ranges::count(editor.assets()->level->level(Workers(1)).triangles, Surface::Structure,
                                 &LevelTriangle::surface),
              0);
}

TEST_F(Items, WhatLiesOnTerrainFollowsItWhenItIsMoved) {
    open(R"("ground": [[-200, -200], [200, 200]])");
    addMesh(editor, {.id = "hill", .file = "hill.obj", .geometry = ridges()});
    compile();
    draw(ToolKind::Building, {{-80, 20}, {-70, 20}, {-70, 30}, {-80, 30}});
    draw(ToolKind::Road, {{-75, -30}, {-75, 0}});
    editor.setTool(ToolKind::Select);
    editor.select({{ItemKind::Building, map().buildings.at(0).id}, {ItemKind::Road, map().roads.at(0).id}});
    drag({{-75, 25}, {-40, 25}, {-5, 25}});
    const Map& after = compiled();
    EXPECT_NEAR(map().buildings[0].floor, 10 + 4 * std::cos(10.0 / 25), 0.1);
    EXPECT_NEAR(map().buildings[0].floor + map().buildings[0].height, 14 + 8, 0.1);
    for (const Section& section : after.roads.at(0).sections) {
        EXPECT_NEAR(section.at.x, -5, 1);
        EXPECT_NEAR(section.at.z, 14.2, 0.3);
    }
}

TEST_F(Items, AJunctionOnACrestLiesAboveTheTerrain) {
    open(R"("ground": [[-200, -200], [200, 200]])");
    addMesh(editor, {.id = "hill", .file = "hill.obj", .geometry = ridges()});
    compile();
    draw(ToolKind::Road, {{-80, 0}, {80, 0}});
    draw(ToolKind::Road, {{0, -40}, {0, 40}});
    ASSERT_THAT(crossings(), ElementsAre(4));
    const Map& after = compiled();
    for (const Lane& lane : after.lanes) {
        for (const Vec3 point : pointsOf(lane)) {
            EXPECT_GE(point.z - terrainAt(after.meshes, Vec2(point)).value(), 0)
                << point.x << ", " << point.y;
        }
    }
}

TEST_F(Items, TheOrdersOfARunFollowARenameAndItsUndoing) {
    const Scene before = editor.scene();
    click({-100, -1.75});
    set("id", "hero");
    std::vector<Command> orders{{.actor = "car", .action = Action::Cruise},
                                {.actor = "van", .action = Action::Follow, .target = "car#driver"}};
    followRenames(before, editor.scene(), orders);
    EXPECT_EQ(orders[0].actor, "hero");
    EXPECT_EQ(orders[1].actor, "van");
    EXPECT_EQ(orders[1].target, Target("hero#driver"));
    followRenames(editor.scene(), before, orders);
    EXPECT_EQ(orders[0].actor, "car");
}

TEST_F(Items, AHoleInTheNavmeshNamesTheBuildingOrAreaThatMakesIt) {
    open(
        R"("ground": [[-40, -40], [40, 40]], "buildings": [{"id": "hall", "outline": [[0, 0], [9, 0], [9, 9], [0, 9]]}],
        "nav_areas": [{"id": "pond", "area": "blocked", "outline": [[-20, 0], [-10, 0], [-10, 9], [-20, 9]]}])");
    const auto why = [&](Vec3 point) {
        return answer(*editor.assets(), {.why = point}, Progress()).value().text();
    };
    EXPECT_THAT(why({4, 4, 0}), HasSubstr(R"(building "hall")"));
    EXPECT_THAT(why({-15, 4, 0}), HasSubstr(R"(area "pond")"));
}

}  // namespace
}  // namespace backlot::edit
