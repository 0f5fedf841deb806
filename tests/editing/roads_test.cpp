#include "core/editing/commands.h"
#include "core/editing/pointing.h"
#include "core/editing/roads/junctions.h"
#include "core/map/level/level_memo.h"
#include "tests/editing/desk.h"
#include "tests/support/play.h"

namespace backlot::edit {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class Roads : public Desk {
protected:
    void drawCross() {
        draw(ToolKind::Road, {{-100, 0}, {100, 0}});
        draw(ToolKind::Road, {{0, -100}, {0, 100}});
    }

    void selectAt(Vec2 point) {
        editor.setTool(ToolKind::Select);
        click(point);
    }

    double gapToRoads(Vec2 point) { return editor.index().roadsNear(point, 1000).at(0).away; }
};

TEST_F(Roads, ACrossingMakesAJunctionInTheSameUndoStep) {
    draw(ToolKind::Road, {{-100, 0}, {100, 0}});
    const std::string oneRoad = text();
    draw(ToolKind::Road, {{0, -100}, {0, 100}});
    const std::string crossed = text();
    EXPECT_THAT(crossings(), ElementsAre(4));
    EXPECT_EQ(junctionAt(compiled(), nodeAt({0, 0}))->turnCount, 12);
    EXPECT_THAT(problems(), IsEmpty());

    EXPECT_EQ(editor.document().undoName(), "Draw Road");
    editor.undo();
    EXPECT_EQ(text(), oneRoad);
    editor.redo();
    EXPECT_EQ(text(), crossed);
}

TEST_F(Roads, AnEndNearARoadOrANodeJoinsItAndSaysSoFirst) {
    draw(ToolKind::Road, {{-100, 0}, {100, 0}});
    editor.move(at({20.2, 1.5}));
    EXPECT_EQ(editor.sketch({Vec2(-200), Vec2(200)}, 0.2).labels.at(0).text, "joins the road");
    draw(ToolKind::Road, {{20.2, 1.5}, {20, 80}});
    draw(ToolKind::Road, {{101, 1}, {180, 50}});
    EXPECT_THAT(crossings(), ElementsAre(3));
    EXPECT_NE(nodeAt({20, 0}), "");
    EXPECT_EQ(map().nodes.size(), 5);
}

TEST_F(Roads, SnapsToTheGridAndToFifteenDegreesUnlessCtrlIsHeld) {
    Pointer pointer = at({86.4, 50.3});
    EXPECT_EQ(snap(editor, pointer).at, Vec3(86, 50, 0));
    EXPECT_NEAR(headingOf(Vec2(snap(editor, pointer, {.previous = Vec3(0)}).at)), 30, 0.01);
    pointer.control = true;
    EXPECT_EQ(snap(editor, pointer, {.previous = Vec3(0)}).at, Vec3(86.4, 50.3, 0));
    EXPECT_NEAR(headingOf(Vec2(snap(editor, {.at = {50, 20}, .shift = true}, {.previous = Vec3(0)}).at)), 15,
                0.01);
}

TEST_F(Roads, WellAboveIsABridge) {
    draw(ToolKind::Road, {{-100, 0}, {100, 0}});
    set("tool.height", 6.0);
    draw(ToolKind::Road, {{0, -100}, {0, 100}});
    EXPECT_EQ(map().roads.size(), 2);
    EXPECT_EQ(map().nodes.back().at.z, 6);
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Roads, AFreehandStrokeBecomesAFewPointsOnASmoothCurve) {
    editor.setTool(ToolKind::Road);
    const auto onWave = [](int step) { return Vec2(step, 30 * std::sin(step / 30.0)); };
    editor.press(at(onWave(0)));
    for (int step = 1; step < 200; ++step) {
        editor.move(at(onWave(step) + Vec2(0, step % 2 == 0 ? 0.2 : -0.2)));
    }
    editor.release(at(onWave(200)));
    ASSERT_EQ(map().roads.size(), 1);
    EXPECT_LT(map().roads[0].via.size(), 16);
    for (int step = 0; step <= 200; step += 5) {
        EXPECT_LT(gapToRoads(onWave(step)), 1.5) << step;
    }
}

TEST_F(Roads, ASharpCornerKeepsItsStraightsAndAGentleOneCurves) {
    draw(ToolKind::Road, {{-100, 50}, {100, 50}, {100, 150}});
    EXPECT_FALSE(compiled().strips.spotsNear({{0, 51.75}}, 0.1).empty());
    draw(ToolKind::Road, {{-100, -50}, {0, -80}, {100, -50}});
    EXPECT_EQ(map().roads.back().curve, Curve::Smooth);
    set("tool.curve", "Smooth");
    draw(ToolKind::Road, {{-100, -200}, {100, -200}, {100, -300}});
    EXPECT_EQ(map().roads.back().curve, Curve::Smooth);
}

TEST_F(Roads, CuttingACurveLeavesItWhereItWas) {
    draw(ToolKind::Road, {{-100, 0}, {-30, 45}, {40, -20}, {100, 30}});
    const RoadShape before = editor.index().shapeOf(0);
    draw(ToolKind::Road, {{-62, -80}, {-62, 100}});
    draw(ToolKind::Road, {{10, -80}, {10, 100}});
    EXPECT_THAT(crossings(), ElementsAre(4, 4));
    for (const Section& section : before.sections) {
        EXPECT_LT(gapToRoads(Vec2(section.at)), 0.6) << section.distance;
    }
}

TEST_F(Roads, ARoadOverItselfGetsAJunctionAndARingCloses) {
    draw(ToolKind::Road, {{-100, 0}, {20, 0}, {60, 40}, {20, 80}, {-20, 40}, {-20, -60}});
    EXPECT_THAT(crossings(), ElementsAre(4));
    draw(ToolKind::Road, {{150, 0}, {200, 50}, {150, 100}, {100, 50}, {150.5, 0.5}});
    EXPECT_EQ(map().roads.back().from, map().roads.back().to);
    EXPECT_THAT(problems(), IsEmpty());
}

TEST_F(Roads, ARoadWithNoLengthIsNoEdit) {
    draw(ToolKind::Road, {{5, 5}, {5, 5}});
    EXPECT_EQ(editor.document().undoName(), "");
}

TEST_F(Roads, LanesFollowADraggedHandleAndEscLeavesNoTrace) {
    draw(ToolKind::Road, {{-100, 0}, {0, 20}, {100, 0}});
    const std::string before = text();
    selectAt({0, 20});
    editor.press(at({0, 20}));
    editor.move(at({0, 60}));
    const Sketch sketch = editor.sketch({Vec2(-200), Vec2(200)}, 0.2);
    EXPECT_TRUE(std::ranges::any_of(sketch.lines, [](const Sketch::Line& line) {
        return line.ink == Ink::Paint && std::ranges::max(line.points, {}, &Vec3::y).y > 59;
    }));
    EXPECT_EQ(text(), before);
    EXPECT_TRUE(editor.cancel());
    editor.release(at({0, 60}));
    EXPECT_EQ(text(), before);

    drag({{0, 20}, {0, 40}, {0, 60}});
    EXPECT_EQ(map().roads[0].via.at(0).at, Vec2(0, 60));
    editor.undo();
    EXPECT_EQ(text(), before);
}

TEST_F(Roads, TheLevelIsMadeAgainOnlyNearAnEdit) {
    const auto madeAfterADrag = [&](int streets) {
        open(R"("ground": [[-200, -200], [200, 2000]])");
        for (int i = 0; i < streets; ++i) {
            draw(ToolKind::Road, {{0, i * 60}, {100, i * 60}});
            draw(ToolKind::Building, {{0, i * 60 + 20}, {20, i * 60 + 20}, {20, i * 60 + 40}});
        }
        LevelMemo memo;
        buildLevel(compiled(), Workers(1), &memo);
        const std::size_t before = memo.made();
        editor.setTool(ToolKind::Select);
        drag({{100, 0}, {120, -10}});
        EXPECT_TRUE(buildLevel(compiled(), Workers(1), &memo) == buildLevel(compiled(), Workers(1)));
        return memo.made() - before;
    };
    const std::size_t alone = madeAfterADrag(1);
    EXPECT_GT(alone, 0);
    EXPECT_EQ(madeAfterADrag(20), alone);
}

TEST_F(Roads, ANodeDroppedOnARoadJoinsIt) {
    draw(ToolKind::Road, {{-100, 0}, {100, 0}});
    draw(ToolKind::Road, {{0, 100}, {0, 40}});
    editor.setTool(ToolKind::Select);
    drag({{0, 40}, {0, 1}});
    EXPECT_THAT(crossings(), ElementsAre(3));
}

TEST_F(Roads, SplitAndJoinUndoEachOtherAndReverseTurnsAOneWayRound) {
    editor.setTool(ToolKind::Road);
    set("tool.preset", "One way");
    draw(ToolKind::Road, {{-100, 0}, {100, 0}});
    const std::string whole = text();
    selectAt({30, 0});
    splitSelectedRoads(editor, Vec2(30, 0));
    EXPECT_EQ(map().roads.size(), 2);
    selectAt({30, 0});
    joinSelectedRoads(editor);
    EXPECT_EQ(text(), whole);

    selectAt({30, 0});
    EXPECT_GT(compiled().lanes.at(0).directionAt(0).x, 0);
    reverseSelectedRoads(editor);
    EXPECT_LT(compiled().lanes.at(0).directionAt(0).x, 0);
}

TEST_F(Roads, ARoundaboutTakesAJunctionsPlaceAndTrafficGoesRoundIt) {
    for (const char* side : {"Right", "Left"}) {
        open("");
        set("scene.drive_on", side);
        set("scene.ambient_vehicles", 12.0);
        drawCross();
        draw(ToolKind::Roundabout, {{0, 0}});
        EXPECT_THAT(crossings(), ElementsAre(3, 3, 3, 3));
        EXPECT_THAT(problems(), IsEmpty());

        test::Play play(editor.scene().setup);
        double turned = 0;  // anticlockwise
        for (int second = 0; second < 40; ++second) {
            play.run(1);
            for (const Vehicle& vehicle : play.world.vehicles) {
                EXPECT_GT(glm::length(Vec2(vehicle.position)), 14);
                const Vec2 out(vehicle.position);
                turned +=
                    glm::length(out) < 22 ? cross(unitOr(out), Vec2(vehicle.forward)) * vehicle.speed : 0;
            }
        }
        EXPECT_GT(turned * (side == std::string("Right") ? 1 : -1), 100) << side;
    }
}

TEST_F(Roads, ABanAndAPhaseFollowTheirRoadThroughACut) {
    drawCross();
    selectAt({0, 0});
    const std::vector<NodeTurn> turns = turnsAt(editor.index(), nodeAt({0, 0}));
    const auto left = std::ranges::find_if(turns, [](const NodeTurn& turn) {
        return turn.origin == "From the west" && turn.heading == "Left, to the north";
    });
    ASSERT_NE(left, turns.end());
    set("turn." + left->ban.from + "." + left->ban.to, false);
    set("node.control", "Signal");
    set("signals." + left->ban.from, "A phase of its own");
    set("signals.phase_3_green", 7.0);
    draw(ToolKind::Road, {{-50, -50}, {-50, 50}});

    const Map& after = compiled();
    const Junction& junction = *junctionAt(after, nodeAt({0, 0}));
    ASSERT_EQ(junction.phases.size(), 3);
    EXPECT_EQ(junction.phases[2].green, frameAt(7));
    EXPECT_EQ(junction.turnCount, 11);
    for (const Lane& turn : std::span(after.lanes).subspan(junction.firstTurn, junction.turnCount)) {
        const bool fromTheWest = turn.directionAt(0).x > 0.9;
        EXPECT_EQ(turn.signalGroup == 2, fromTheWest);
        EXPECT_FALSE(fromTheWest && turn.direction == TurnDirection::Left);
    }
    EXPECT_EQ(faultOnReopening(), "");
}

TEST_F(Roads, TheGroundGrowsWithTheMapUntilTheFilesLimit) {
    draw(ToolKind::Road, {{0, 0}, {900, 0}});
    EXPECT_TRUE(map().ground->contains({920, 0}));
    draw(ToolKind::Road, {{0, 50}, {300'000, 50}});
    EXPECT_THAT(said, HasSubstr("the limit is 200 km"));
    EXPECT_EQ(map().roads.size(), 1);
}

}  // namespace
}  // namespace backlot::edit
