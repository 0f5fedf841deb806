#include "tests/editing/desk.h"

namespace backlot::edit {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

struct Case {
    const char* name;
    const char* rule;
    const char* keys;
    Vec2 at;
    const char* says;
    bool hasFix = true;
};

void PrintTo(const Case& one, std::ostream* out) {
    *out << one.name;
}

#define STREET(nodes, roads)                                                                                 \
    R"("nodes": [{"id": "w", "at": [-100, 0]}, {"id": "e", "at": [100, 0]})" nodes R"(],)"                   \
    R"("roads": [{"id": "main", "from": "w", "to": "e"})" roads "]"

#define YARD R"("walls": [{"line": [[20, 20], [50, 20], [50, 50], [20, 50], [20, 20]]}])"

#define DRIVE_TO(target)                                                                                     \
    R"(, "vehicles": [{"id": "car", "at": [-60, -1.75]}],)"                                                  \
    R"("script": [{"time": 5, "actor": "car", "do": "go_to", "target": )" target "}]"

const Case kCases[] = {
    {"ShortOfARoad",
     "near_miss",
     STREET(R"(, {"id": "a", "at": [0, 4.5]}, {"id": "b", "at": [0, 80]})",
            R"(, {"id": "side", "from": "b", "to": "a"})"),
     {0, 4.5},
     R"(road "side" ends 1 m short of road "main")"},
    {"EndToEnd",
     "near_miss",
     STREET(R"(, {"id": "a", "at": [101, 0]}, {"id": "b", "at": [200, 0]})",
            R"(, {"id": "on", "from": "a", "to": "b"})"),
     {100, 0},
     "ends 1 m short of"},
    {"Crossing",
     "crossing_without_junction",
     STREET(R"(, {"id": "a", "at": [10, -80]}, {"id": "b", "at": [10, 80]})",
            R"(, {"from": "a", "to": "b"})"),
     {10, 0},
     "with no junction"},
    {"LowBridge",
     "low_bridge",
     STREET(R"(, {"id": "a", "at": [10, -80, 3]}, {"id": "b", "at": [10, 80, 3]})",
            R"(, {"from": "a", "to": "b"})"),
     {10, 0},
     "3 m between them",
     false},
    {"SideBySide",
     "overlapping_roads",
     STREET(R"(, {"id": "a", "at": [-20, 4]}, {"id": "b", "at": [20, 4]})", R"(, {"from": "a", "to": "b"})"),
     {0, 2},
     "lies on",
     false},
    {"NoLength",
     "no_length",
     STREET(R"(, {"id": "a", "at": [100, 0]})", R"(, {"from": "e", "to": "a"})"),
     {100, 0},
     "no length"},
    {"OneWaysHeadOn",
     "no_way_out",
     R"("nodes": [{"id": "w", "at": [-100, 0]}, {"id": "c", "at": [0, 0]}, {"id": "e", "at": [100, 0]}],
        "roads": [{"from": "w", "to": "c", "backward": 0}, {"from": "e", "to": "c", "backward": 0}])",
     {0, 0},
     "has no way out"},
    {"BannedFromAllSides",
     "no_way_in",
     R"("nodes": [{"id": "w", "at": [-100, 0]}, {"id": "c", "at": [0, 0]}, {"id": "e", "at": [100, 0]}, {"id": "n", "at": [0, 90]}],
        "roads": [{"id": "a", "from": "w", "to": "c"}, {"id": "b", "from": "c", "to": "e"}, {"id": "up", "from": "c", "to": "n"}],
        "bans": [{"from": "a", "node": "c", "to": "up"}, {"from": "b", "node": "c", "to": "up"}])",
     {0, 5},
     R"(road "up" has no way in)"},
    {"NarrowAvenues",
     "tight_turn",
     R"("nodes": [{"id": "w", "at": [-100, 0]}, {"id": "c", "at": [0, 0]}, {"id": "n", "at": [-100, 35]}],
        "roads": [{"from": "w", "to": "c", "class": "avenue", "backward": 0}, {"from": "c", "to": "n", "class": "avenue", "backward": 0}])",
     {-10, 0},
     "too tight for",
     false},
    {"CrossingGreens",
     "conflicting_greens",
     R"("nodes": [{"id": "c", "at": [0, 0], "control": "signal", "phases": [{"roads": ["a", "up"]}]}, {"id": "w", "at": [-100, 0]},
                  {"id": "e", "at": [100, 0]}, {"id": "n", "at": [0, 90]}, {"id": "s", "at": [0, -90]}],
        "roads": [{"id": "a", "from": "w", "to": "c"}, {"from": "c", "to": "e"}, {"id": "up", "from": "c", "to": "n"}, {"from": "s", "to": "c"}])",
     {0, 0},
     "both green in phase 1"},
    {"BuildingAcrossARoad",
     "building_on_road",
     STREET("", "") R"(, "buildings": [{"id": "hq", "outline": [[0, -20], [10, -20], [10, 20], [0, 20]]}])",
     {5, 0},
     R"(building "hq" stands on the road)"},
    {"CarInAWall",
     "spawn_inside_geometry",
     YARD R"(, "vehicles": [{"id": "car", "at": [21, 30]}])",
     {21, 30},
     R"(vehicle "car" starts inside wall)"},
    {"TwoCarsInOnePlace",
     "spawn_inside_geometry",
     R"("vehicles": [{"at": [1, 3]}, {"at": [1, 3]}])",
     {1, 3},
     "inside vehicle"},
    {"ClosedYard", "navmesh_island", YARD, {35, 35}, "has no way to the rest", false},
    {"WalkIntoAClosedYard",
     "unreachable_goal",
     YARD
     R"(, "peds": [{"id": "ann", "at": [5, 5]}], "script": [{"actor": "ann", "do": "walk_to", "target": [35, 30]}])",
     {35, 20},
     R"(ped "ann" can come no nearer)"},
    {"GoalInAClosedYard",
     "unreachable_goal",
     YARD R"(, "crowds": [{"count": 5, "area": [[0, 0], [10, 10]], "goal": [35, 30]}])",
     {35, 20},
     "can come no nearer than"},
    {"WallAcrossARoad",
     "wall_on_road",
     STREET("", "") R"(, "walls": [{"id": "bar", "line": [[0, -9], [0, 9]]}])",
     {0, 0},
     R"(wall "bar" bars)",
     false},
    {"Cliff",
     "steep_road",
     STREET(R"(, {"id": "top", "at": [120, 0, 20]})", R"(, {"id": "up", "from": "e", "to": "top"})"),
     {110, 0},
     R"(road "up" has a slope of)",
     false},
    {"RoadDrawnTwice",
     "doubled_road",
     STREET("", R"(, {"id": "again", "from": "e", "to": "w"})"),
     {0, 0},
     R"(road "again" runs on top of road "main")"},
    {"CrowdWithOnlyALink",
     "unreachable_goal",
     YARD R"(, "nav_links": [{"from": [35, 18], "to": [35, 22]}],)"
          R"("crowds": [{"count": 5, "area": [[0, 0], [10, 10]], "goal": [35, 30]}])",
     {35, 20},
     "can come no nearer than"},
    {"DriveIntoAClosedYard",
     "unreachable_goal",
     STREET("", "") "," YARD DRIVE_TO("[35, 35]"),
     {35, 35},
     R"(vehicle "car" has no way to come nearer)",
     false},
    {"DriveToAnotherNetwork",
     "unreachable_goal",
     STREET(R"(, {"id": "a", "at": [0, 400]}, {"id": "b", "at": [200, 400]})",
            R"(, {"from": "a", "to": "b"})") DRIVE_TO("[100, 398]"),
     {100, 398},
     R"(vehicle "car" has no route)",
     false},
};

class Validators : public Desk, public testing::WithParamInterface<Case> {};

TEST_P(Validators, NameThePlaceAndTheirFixCuresIt) {
    const Case& one = GetParam();
    open(one.keys);
    const std::vector<Problem> found = problems(one.rule);
    ASSERT_THAT(found, testing::Not(IsEmpty()));
    EXPECT_THAT(found[0].message, HasSubstr(one.says));
    EXPECT_LT(glm::distance(Vec2(found[0].at), one.at), 15);
    ASSERT_EQ(found[0].fix != nullptr, one.hasFix);
    if (one.hasFix) {
        editor.edit(found[0].fixName, found[0].fix);
        for (const Problem& left : problems()) {
            EXPECT_EQ(left.severity, Severity::Note) << left.message;
        }
        EXPECT_EQ(faultOnReopening(), "");
    }
}

INSTANTIATE_TEST_SUITE_P(Each, Validators, testing::ValuesIn(kCases), testing::PrintToStringParamName());

TEST_F(Validators, ADriveThatCanBeMadeIsNoProblem) {
    open(STREET("", "") "," YARD DRIVE_TO("[-20, 35]"));
    EXPECT_THAT(problems("unreachable_goal"), IsEmpty());
}

}  // namespace
}  // namespace backlot::edit
