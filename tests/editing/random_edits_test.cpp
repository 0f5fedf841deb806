#include "core/base/random.h"
#include "core/editing/commands.h"
#include "core/editing/item_properties.h"
#include "core/editing/roads/laying.h"
#include "core/map/level/level_memo.h"
#include "tests/editing/desk.h"

namespace backlot::edit {
namespace {

class RandomEdits : public Desk, public testing::WithParamInterface<int> {
protected:
    /// Half of them on a coarse lattice, so that points often coincide and roads lie along each other.
    Vec2 point() {
        const Vec2 any(random_.between(-90, 90), random_.between(-90, 90));
        return random_.below(2) == 0 ? glm::round(any / 45.0) * 45.0 : any;
    }

    void layRoad(const std::vector<Vec2>& points) {
        std::vector<Vec3> raised;
        const double z = random_.below(5) == 0 ? random_.between(-6, 8) : 0;
        std::ranges::transform(points, std::back_inserter(raised), [&](Vec2 at) { return Vec3(at, z); });
        Road style{.curve = static_cast<Curve>(random_.below(2))};
        applyPreset(style, static_cast<RoadPreset>(random_.below(4)));
        editor.edit("Lay", [&](Scene& scene) { addRoad(scene, raised, style); });
    }

    void layDegenerateRoad() {
        const Vec2 a = point();
        const Vec2 b = point();
        switch (random_.below(5)) {
        case 0:
            return layRoad({a, a + Vec2(random_.between(0, 1.5), 0)});
        case 1:
            return layRoad({a, b, a + Vec2(0, random_.between(0, 3))});
        case 2:
            return layRoad({a, b, point(), (a + b) / 2.0, a, b});
        case 3:
            for (int i = 0; i < 5; ++i) {
                layRoad({a, a + directionOf(headingOf(b - a) + 4.0 * i) * 80.0});
            }
            return;
        default:
            // Dragging one end onto the other leaves a road with no length.
            return map().nodes.empty() ? void() : void(editor.edit("Collapse", [&](Scene& scene) {
                std::vector<Node>& nodes = scene.setup.map.nodes;
                nodes[random_.below(nodes.size())].at = nodes[random_.below(nodes.size())].at;
            }));
        }
    }

    void useATool() {
        editor.setTool(static_cast<ToolKind>(1 + random_.below(keysOf<ToolKind>().size() - 1)));
        for (std::size_t gestures = 1 + random_.below(3); gestures > 0; --gestures) {
            random_.below(2) == 0 ? click(point()) : drag({point(), point(), point()});
            editor.sketch({Vec2(-200), Vec2(200)}, 0.2);
        }
        editor.tool()->finish();
    }

    void selectSomething() {
        selectAll(editor);
        Selection some;
        for (std::size_t i = 1 + random_.below(2); i > 0 && !editor.selection().empty(); --i) {
            some.insert(*std::next(editor.selection().begin(), random_.below(editor.selection().size())));
        }
        editor.select(some);
    }

    void setAProperty() {
        const Properties rows = propertiesOf(editor);
        const Property& row = rows[random_.below(rows.size())];
        // Sizes stay modest, or a single case would take minutes.
        const double number = std::clamp(std::round(random_.between(-3, 12)), row.least, row.most);
        if (row.type == Property::Type::Choice) {
            row.set(row.choices[random_.below(row.choices.size())]);
        } else if (row.type == Property::Type::Text) {
            row.set("name " + std::to_string(random_.below(4)));
        } else if (row.type == Property::Type::Truth || row.type == Property::Type::Button) {
            row.set(random_.below(2) == 0);
        } else {
            row.set(number);
        }
    }

    void changeSelection() {
        selectSomething();
        const std::function<void()> commands[] = {
            [&] { deleteSelection(editor); },
            [&] { rotateSelection(editor, random_.between(-180, 180)); },
            [&] { duplicateSelection(editor, point() / 9.0); },
            [&] { paste(editor, copyOfSelection(editor), point()); },
            [&] { splitSelectedRoads(editor, point()); },
            [&] { joinSelectedRoads(editor); },
            [&] { reverseSelectedRoads(editor); },
            [&] {
                drag({editor.index().boundsOf(editor.selection()).centre(), point()});
            },
        };
        random_.below(3) == 0 ? setAProperty() : commands[random_.below(std::size(commands))]();
    }

    void editOnce() {
        switch (random_.below(8)) {
        case 0:
            return layRoad({point(), point(), point()});
        case 1:
            return layDegenerateRoad();
        case 2:
        case 3:
            return useATool();
        case 4:
            return editor.undo();
        default:
            return changeSelection();
        }
    }

    Random random_{static_cast<std::uint64_t>(GetParam()), {}, 0, "edit at random"};
};

TEST_P(RandomEdits, AlwaysCompileAndReopenAndAFullUndoRestoresTheBytes) {
    open(R"("studio": 1, "nodes": [{"id": "w", "at": [-90, 0], "tag": 2}, {"id": "e", "at": [90, 0]}],
            "roads": [{"id": "main", "from": "w", "to": "e"}], "player": "ann",
            "vehicles": [{"id": "car", "at": [0, 45], "driver": "ann", "passengers": ["bob"]}],
            "peds": [{"id": "ann"}, {"id": "bob"}, {"id": "cy", "at": [45, 45]}],
            "unit_types": [{"id": "ogre", "radius": 1}],
            "buildings": [{"id": "keep", "outline": [[-50, 30], [-30, 30], [-30, 50]], "team": 1}],
            "crowds": [{"id": "red", "type": "ogre", "count": 3, "waves": 2, "base": "keep"}],
            "script": [{"time": 0, "actor": "car", "do": "go_to", "target": "e", "tag": 3},
                       {"time": 2, "do": "demolish", "target": "keep"}, {"actor": "red", "do": "send_wave"},
                       {"time": 1, "actor": "cy", "do": "enter", "vehicle": "car", "seat": 3}])");
    const std::string first = text();
    LevelMemo memo;
    for (int step = 0; step < 25; ++step) {
        editOnce();
        ASSERT_EQ(faultOnReopening(), "") << "after " << editor.document().undoName() << "\n" << text();
        ASSERT_NO_THROW(compile()) << text();
        const Map& now = editor.assets()->map;
        const Level remembered = buildLevel(now, Workers(1), &memo);
        ASSERT_TRUE(step % 4 != 0 || remembered == buildLevel(now, Workers(1))) << text();
    }
    for (const Lane& lane : compiled().lanes) {
        ASSERT_TRUE(std::isfinite(lane.length + glm::length(lane.pointAt(lane.length)))) << text();
    }
    EXPECT_FALSE(buildLevel(compiled(), Workers(1)).triangles.empty());
    // The map warns of lanes that lie on each other. If it does, some problem must say where.
    const std::vector<Problem> found = problems();
    EXPECT_TRUE(compiled().warnings.empty() || !found.empty()) << text();
    for (const Problem& problem : std::span(found).first(std::min<std::size_t>(found.size(), 6))) {
        if (problem.fix) {
            editor.edit(problem.fixName, problem.fix);
            ASSERT_EQ(faultOnReopening(), "") << problem.message;
        }
    }

    const std::string last = text();
    int steps = 0;
    for (; !editor.document().undoName().empty(); ++steps) {
        editor.document().undo();
    }
    EXPECT_EQ(text(), first);
    EXPECT_FALSE(editor.document().modified());
    for (; steps > 0; --steps) {
        editor.document().redo();
    }
    EXPECT_EQ(text(), last);
}

/// BACKLOT_EDIT_CASES asks for more than the usual few.
int caseCount() {
    const char* asked = std::getenv("BACKLOT_EDIT_CASES");
    return asked ? std::stoi(asked) : 12;
}

INSTANTIATE_TEST_SUITE_P(Cases, RandomEdits, testing::Range(0, caseCount()));

TEST_F(Desk, EveryPropertyAtEitherLimitLeavesAFileThatOpens) {
    open(
        R"("nodes": [{"id": "w", "at": [-90, 0]}, {"id": "c", "at": [0, 0], "control": "signal"}, {"id": "e", "at": [90, 0]}],
        "roads": [{"from": "w", "to": "c", "forward_arrows": [["straight"]]}, {"from": "c", "to": "e"}],
        "buildings": [{"outline": [[0, 9], [9, 9], [9, 19]]}], "walls": [{"line": [[0, 30], [9, 30]]}],
        "props": [{"kind": "gate", "at": [0, 40]}], "meshes": [{"file": "a.obj"}], "speed_zones": [{"outline": [[0, 0], [9, 9]]}],
        "nav_areas": [{"outline": [[0, 0], [9, 9]]}], "nav_links": [{"from": [0, 0], "to": [9, 9]}],
        "traffic_areas": [{"outline": [[0, 0], [9, 9]]}], "vehicles": [{"at": [0, 50]}], "crowds": [{"count": 1}],
        "peds": [{"id": "ann", "at": [0, 60]}], "script": [{"actor": "ann", "do": "exit"}])");
    selectAll(editor);
    std::vector<Selection> selections{{}};
    std::ranges::transform(editor.selection(), std::back_inserter(selections),
                           [](const ItemRef& ref) { return Selection{ref}; });
    int taken = 0;
    for (const Selection& selection : selections) {
        editor.select(selection);
        for (const Property& row :
             selection.empty() ? navmeshProperties(editor, NavProfile::Ped) : propertiesOf(editor)) {
            for (const double limit : {row.least, row.most}) {
                const std::string before = text();
                taken += row.least < row.most && row.set(limit) ? 1 : 0;
                EXPECT_EQ(faultOnReopening(), "") << row.key << " = " << limit;
                text() == before ? void() : editor.undo();
            }
        }
    }
    EXPECT_GT(taken, 100);
}

}  // namespace
}  // namespace backlot::edit
