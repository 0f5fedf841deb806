#include "core/editing/commands.h"
#include "core/editing/crowd_orders.h"
#include "core/editing/limits.h"
#include "tests/editing/desk.h"

namespace backlot::edit {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Field;

/// "red" is a spawner of the scene's own type, which comes out of "keep" and makes for "fort".
class CrowdDesk : public Desk {
protected:
    CrowdDesk() {
        open(R"("ground": [[-200, -200], [200, 200]],
            "unit_types": [{"id": "ogre", "radius": 1.5, "speed": 2, "rank": 3}],
            "buildings": [{"id": "keep", "outline": [[-60, -10], [-40, -10], [-40, 10]], "team": 1},
                          {"id": "fort", "outline": [[40, -10], [60, -10], [60, 10]], "team": 2}],
            "crowds": [{"id": "red", "type": "ogre", "count": 5, "area": [[-35, -10], [-20, 10]], "team": 1,
                        "goal": "fort", "waves": 4, "every": 6, "start": 2, "base": "keep"}],
            "script": [{"time": 9, "do": "demolish", "target": "keep"},
                       {"time": 3, "actor": "red", "do": "send_wave"},
                       {"time": 0, "do": "tune", "term": "slip", "value": 0.1}])");
        editor.setTool(ToolKind::Select);
        editor.select({red});
    }

    const backlot::Setup& setup() const { return editor.scene().setup; }
    const CrowdSetup& crowd() const { return setup().crowds.back(); }

    const ItemRef red{ItemKind::Crowd, "red"};
    const ItemRef keep{ItemKind::Building, "keep"};
};

TEST_F(CrowdDesk, ARowShowsTheTypesValueUntilItIsOverriddenAndCanGoBack) {
    EXPECT_EQ(property("crowd.radius").text(), "1.5");
    EXPECT_THROW(property("crowd.radius.reset"), std::out_of_range);
    set("crowd.radius", 0.7);
    set("crowd.type", "cavalry");
    EXPECT_EQ(property("crowd.radius").text(), "0.7");
    EXPECT_EQ(property("crowd.speed").text(), "7");
    set("crowd.radius.reset", true);
    EXPECT_EQ(crowd().radius, std::nullopt);
    EXPECT_EQ(property("crowd.radius").text(), "0.8");
    EXPECT_THAT(property("crowd.type").choices, Contains("ogre"));
    set("crowd.type", "(default)");
    EXPECT_EQ(crowd().type, "");
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(CrowdDesk, WavesKeepWithinWhatAFileHolds) {
    EXPECT_FALSE(property("crowd.every").set(0.0));
    set("crowd.every", property("crowd.every").least);
    EXPECT_EQ(crowd().every, 1);
    EXPECT_FALSE(property("crowd.waves").set(1e6));
    EXPECT_EQ(crowd().waves, 4);
    set("crowd.start", 1.5);
    set("crowd.base", "fort");
    set("crowd.floor", 6.0);
    EXPECT_EQ(crowd().start, 45);
    EXPECT_EQ(crowd().base, "fort");
    EXPECT_EQ(faultOnReopening(), "");
    set("crowd.floor.reset", true);
    EXPECT_EQ(crowd().floor, std::nullopt);
}

TEST_F(CrowdDesk, ABuildingHasATeamHealthAndItsOwnOrders) {
    editor.select({keep});
    set("building.health", 250.0);
    set("building.standing", false);
    EXPECT_EQ(map().buildings[0].health, 250);
    EXPECT_FALSE(map().buildings[0].standing);
    EXPECT_EQ(property("order_1.do").text(), "Demolish keep");
    editor.select({});
    EXPECT_EQ(property("order_1.do").text(), "Tune slip to 0.1");
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(CrowdDesk, ABaseAndItsOrdersFollowARenameAndGoWithIt) {
    editor.select({keep});
    set("id", "castle");
    EXPECT_EQ(crowd().base, "castle");
    EXPECT_EQ(setup().script[0].target, Target("castle"));
    deleteSelection(editor);
    EXPECT_EQ(crowd().base, "");
    EXPECT_THAT(setup().script, ElementsAre(Field(&Command::action, Action::SendWave),
                                            Field(&Command::action, Action::Tune)));
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(CrowdDesk, ACrowdThatSharesItsBasesIdLeavesTheBuildingsOrdersAlone) {
    open(R"("buildings": [{"id": "red", "outline": [[0, 0], [9, 0], [9, 9]]}],
        "crowds": [{"id": "red", "count": 1, "base": "red"}], "script": [{"do": "demolish", "target": "red"}])");
    editor.select({red});
    set("id", "blue");
    EXPECT_EQ(crowd().base, "red");
    EXPECT_THAT(setup().script, ElementsAre(Field(&Command::target, Target("red"))));
}

TEST_F(CrowdDesk, ACopyTakesItsTypeAndBaseIntoAnotherScene) {
    const std::string alone = copyOfSelection(editor);
    editor.select({red, keep});
    const std::string both = copyOfSelection(editor);
    editor.open(std::make_shared<const Scene>(newScene()));
    ASSERT_TRUE(paste(editor, both, {0, 0}));
    EXPECT_EQ(setup().unitOf(crowd()).radius, 1.5);
    EXPECT_EQ(crowd().base, map().buildings[0].id);
    EXPECT_THAT(setup().script, ElementsAre(Field(&Command::target, Target(crowd().base)),
                                            Field(&Command::actor, crowd().id)));
    ASSERT_TRUE(paste(editor, alone, {0, 50}));
    EXPECT_EQ(crowd().base, "");
    EXPECT_EQ(setup().unitTypes.size(), 1);
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(CrowdDesk, APastedTypeLeavesAnotherOfItsIdAsItIs) {
    const std::string copy = copyOfSelection(editor);
    open(R"("unit_types": [{"id": "ogre", "radius": 3}], "crowds": [{"type": "ogre", "count": 1}])");
    ASSERT_TRUE(paste(editor, copy, {0, 0}));
    ASSERT_TRUE(paste(editor, copy, {0, 40}));
    EXPECT_EQ(setup().unitOf(setup().crowds[0]).radius, 3);
    EXPECT_EQ(setup().unitOf(crowd()).radius, 1.5);
    EXPECT_EQ(setup().unitTypes.size(), 2);
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(CrowdDesk, TheBrushPlacesItsTypeWhileTheSceneHasIt) {
    editor.setTool(ToolKind::Crowd);
    set("tool.type", "ogre");
    click({0, 100});
    EXPECT_EQ(crowd().type, "ogre");
    EXPECT_LT(crowd().count, 200);
    editor.open(std::make_shared<const Scene>(newScene()));
    click({0, 100});
    EXPECT_EQ(crowd().type, "");
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(CrowdDesk, AGuideTellsOfASpawnersWavesAtItsAreaOrItsBase) {
    const auto told = Contains(Field(&Sketch::Label::text, "red: 4 waves of 5 ogre, every 6 s from 2 s"));
    EXPECT_THAT(editor.sketch({Vec2(-100), Vec2(100)}, 0.2).labels, told);
    editor.edit("Clear", [](Scene& scene) { scene.setup.crowds[0].area.clear(); });
    EXPECT_THAT(editor.sketch({Vec2(-100), Vec2(100)}, 0.2).labels, told);
}

TEST_F(CrowdDesk, TuningAndGoalsBecomeHowTheSceneStarts) {
    EXPECT_TRUE(setCrowdsOutBy(editor, {.action = Action::Tune, .term = "slip", .value = 0.25}));
    EXPECT_EQ(setup().crowdTuning.slip, 0.25F);
    EXPECT_EQ(setup().script.size(), 2);
    EXPECT_TRUE(
        setCrowdsOutBy(editor, {.actor = "red", .action = Action::GoTo, .target = Place{{1.234, 5}}}));
    EXPECT_EQ(crowd().goal, Target(Place{{1.23, 5}}));
    EXPECT_TRUE(setCrowdsOutBy(editor, {.actor = "red", .action = Action::Stop}));
    EXPECT_EQ(crowd().goal, Target());
    EXPECT_FALSE(setCrowdsOutBy(editor, {.actor = "red", .action = Action::SendWave}));
    EXPECT_FALSE(setCrowdsOutBy(editor, {.actor = "red", .action = Action::GoTo, .target = "traffic#1"}));
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(Desk, AGoalIsOutOfReachOnlyFromTheFloorThatACrowdStartsOn) {
    open(R"("nodes": [{"id": "w", "at": [-40, 0, 8]}, {"id": "e", "at": [40, 0, 8]}],
        "roads": [{"from": "w", "to": "e"}],
        "crowds": [{"id": "red", "count": 4, "area": [[-22, -2], [-18, 2]], "goal": [20, 30]}])");
    EXPECT_THAT(problems("unreachable_goal"), testing::IsEmpty());
    editor.select({{ItemKind::Crowd, "red"}});
    set("crowd.floor", 8.0);
    EXPECT_EQ(problems("unreachable_goal").size(), 1);
}

}  // namespace
}  // namespace backlot::edit
