#include "tests/scene/reading.h"

namespace backlot::test {
namespace {

using namespace testing;

struct Case {
    std::string input;
    std::string_view error;  ///< How it starts, after the file's name.
};

void expectRefused(const Case& one, const std::string& text) {
    EXPECT_THAT(errorOf(readScene(text, "a.scene.json")),
                StartsWith("a.scene.json: " + std::string(one.error)))
        << one.input.substr(0, 200);
}

void expectKeysRefused(const std::string& before, std::initializer_list<Case> cases) {
    for (const Case& one : cases) {
        expectRefused(one, sceneWith(before + one.input));
    }
}

TEST(BadScene, SyntaxErrorsGiveLineAndColumn) {
    for (const Case& one : std::initializer_list<Case>{
             {"{\n  \"é\": 1 2}", "line 2, column 10: not valid JSON: unexpected number"},
             {"/* a\r\n b */ {\r\n\"a\": x}", "line 3, column 6: not valid JSON"},
             {"{\"a\": [1, 2", "line 1, column 12: not valid JSON: unexpected end of input"},
             {"{\"a\": NaN}", "line 1, column 7: not valid JSON: expected a finite number"},
             {"{\"a\": 1e999}", "line 1, column 11: not valid JSON: number overflow"},
             {"{\"a\": [,]}", "line 1, column 8: not valid JSON"},
             {"{} /* open", "line 1, column 4: this comment is never closed"},
             {std::string("{}\0{}", 5), "line 1, column 3: not valid JSON: a zero byte"},
             {std::string(100'000, '['), "line 1, column 65: nested more than 64 deep"},
             {" ", "line 1, column 2: not valid JSON: unexpected end of input"},
         }) {
        expectRefused(one, one.input);
    }
}

TEST(BadScene, OtherFormatsAndNewerVersionsAreRefused) {
    for (const Case& one : std::initializer_list<Case>{
             {"[]", "top level: expected an object"},
             {"{}", "top level: not a scene"},
             {R"({"format": "gltf"})", R"(format: expected "backlot-scene")"},
             {R"({"format": "backlot-scene"})", R"(top level: "version" is missing)"},
             {R"({"format": "backlot-scene", "version": 2, "nodes": 7})", "version: version 2 needs a newer"},
         }) {
        expectRefused(one, one.input);
    }
}

TEST(BadScene, WrongShapesAndRangesNameTheirPlace) {
    expectKeysRefused(
        "",
        {
            {R"("seed": -1)", "seed: expected a whole number"},
            {R"("seed": 1, "seed": 2)", "seed: this key is given twice"},
            {R"("nodes": {})", "nodes: expected a list in [ ], found an object"},
            {R"("nodes": [3])", "nodes[0]: expected an object in { }, found 3"},
            {R"("nodes": [{"id": 3, "at": [0, 0]}])", "nodes[0].id: expected text"},
            {R"("nodes": [{"id": "", "at": [0, 0]}])", "nodes[0].id: an id cannot be empty"},
            {R"("nodes": [{"id": "a", "att": [0, 0]}])", R"(nodes[0]: "at" is missing; is "att" a slip)"},
            {R"("nodes": [{"id": "a", "at": [0]}])", "nodes[0].at: expected a point"},
            {R"("nodes": [{"id": "a", "at": [0, "1,5"]}])",
             "nodes[0].at[1]: expected a number, found the text"},
            {R"("nodes": [{"id": "a", "at": [1e300, 0]}])", "nodes[0].at[0]: expected a number from"},
            {R"("nodes": [{"id": "a", "at": [0, 0], "control": "lights"}])",
             R"(nodes[0].control: "lights" is not one of auto)"},
            {R"("ground": [[0, 0], [0, 9]])", "ground: the two corners enclose no ground"},
            {R"("buildings": [{"outline": [[0, 0], [1, 1]]}])",
             "buildings[0].outline: expected three corners"},
            {R"("traffic": {"count": 1.5})", "traffic.count: expected a whole number"},
            {R"("vehicles": [{"type": "tank", "at": [0, 0]}])",
             R"(vehicles[0].type: "tank" is not one of sedan)"},
            {R"("crowds": [{"radius": 0}])", "crowds[0].radius: expected a number from 0.05 to 10, found 0"},
            {R"("focus": {"at": [0, 0], "follow": "a"})", "focus: give"},
            {R"("expect": [{"by": 1, "always": true, "that": "a.x > 1"}])", "expect[0]: give"},
            {R"("expect": [{"that": "a.x >"}])", "expect[0].that: column 6: expected a value"},
        });
}

TEST(BadScene, AbsurdSizesAreRefusedWithTheLimit) {
    expectKeysRefused(
        "", {
                {R"("traffic": {"count": 1e12})", "traffic.count: expected a number from 0 to 1000000"},
                {R"("crowds": [{"count": 1500000}, {"count": 1500000}])",
                 "crowds[1].count: this makes 3000000 units in all; the limit is 2000000"},
                {R"("ground": [[-150000, 0], [150000, 9]])",
                 "ground[1]: this point makes the scene 300 km across; the limit is 200 km"},
            });
}

TEST(BadScene, RoadsAreCheckedAgainstTheirNodes) {
    expectKeysRefused(
        R"("nodes": [{"id": "west", "at": [0, 0]}, {"id": "b", "at": [99, 0]}, {"id": "c", "at": [0, 99]}], )",
        {
            {R"("roads": [{"from": "b", "to": "wset"}])",
             R"(roads[0].to: no node has the id "wset"; did you mean "west"?)"},
            {R"("roads": [{"from": "b", "to": "c", "forward": 0, "backward": 0}])",
             "roads[0]: a road needs a lane"},
            {R"("roads": [{"from": "b", "to": "c", "forward": -1}])", "roads[0].forward: expected"},
            {R"("roads": [{"from": "b", "to": "c", "forward_arrows": [[], []]}])",
             "roads[0].forward_arrows: expected a list of 1"},
            {R"("roads": [{"id": "r", "from": "b", "to": "c"}, {"id": "r", "from": "c", "to": "b"}])",
             "roads[1].id: duplicate id"},
            {R"("roads": [{"id": "r", "from": "b", "to": "c"}], "bans": [{"from": "r", "node": "west", "to": "r"}])",
             R"(bans[0].from: road "r" does not meet node "west")"},
        });
}

TEST(BadScene, NamesInTheRunMustExistAndBeClear) {
    expectKeysRefused(
        R"("vehicles": [{"id": "car", "at": [0, 0]}], )",
        {
            {R"("crowds": [{"id": "car"}])", R"(crowds[0].id: duplicate id: another vehicle is named "car")"},
            {R"("crowds": [{"type": "gaint"}])",
             R"(crowds[0].type: no unit type has the id "gaint"; did you mean "giant"?)"},
            {R"("crowds": [{"base": "hq"}])", R"(crowds[0].base: no building has the id "hq")"},
            {R"("crowds": [{"every": 0}])", "crowds[0].every: waves must be at least a frame apart"},
            {R"("crowds": [{"count": 1000, "waves": 3000}])", "crowds[0].count: this makes 3000000 units"},
            {R"("crowd_tuning": {"slip": 2})", "crowd_tuning.slip: expected a number from 0 to 1"},
            {R"("script": [{"do": "tune", "term": "slop", "value": 1}])",
             R"(script[0].term: there is no term "slop"; did you mean "slip"?)"},
            {R"("script": [{"actor": "car", "do": "ram", "target": [9, 9]}])",
             "script[0].target: ram needs the id of a vehicle, a ped or a unit"},
            {R"("script": [{"actor": "car", "do": "block", "target": "car"}])",
             "script[0].target: a vehicle cannot be its own target"},
            {R"("script": [{"do": "tune", "term": "slip", "value": 2}])",
             "script[0].value: expected a number from 0 to 1"},
            {R"("script": [{"do": "raise", "target": "car"}])",
             R"(script[0].target: no building has the id "car")"},
            {R"("script": [{"actor": "car", "do": "send_wave"}])", R"(script[0].actor: "car" is no crowd)"},
            {R"("crowds": [{"id": "traffic"}])", "crowds[0].id: "},
            {R"("crowds": [{"id": "a#1"}, {"id": "a"}])", R"(crowds[0].id: "a#1" is the name of)"},
            {R"("crowds": [{"goal": "hq"}])", "crowds[0].goal: no building, vehicle or crowd has the id"},
            {R"("crowds": [{"goal": "car"}], "buildings": [{"id": "car", "outline": [[0, 0], [1, 0], [1, 1]]}])",
             R"(crowds[0].goal: "car" names both)"},
            {R"("focus": {"follow": "bus"})", "focus.follow: no vehicle"},
            {R"("player": "car")", "player: no ped has the id"},
            {R"("script": [{"actor": "cra", "do": "park"}])", "script[0].actor: no vehicle"},
            {R"("script": [{"actor": "car", "do": "fly"}])", R"(script[0].do: "fly" is not one of cruise)"},
            {R"("script": [{"actor": "car", "do": "go_to"}])", R"(script[0]: "target" is missing)"},
            {R"("script": [{"actor": "car", "do": "stop", "time": -1}])", "script[0].time: expected"},
            {R"("crowds": [{"id": "red"}], "script": [{"actor": "red", "do": "cruise"}])",
             R"(script[0].actor: "red" is no vehicle)"},
        });
}

TEST(BadScene, MissingEmptyAndOddFilesAreNamed) {
    const TempDir dir;
    EXPECT_THAT(errorOf(loadScene(dir / "a.scene.json")), EndsWith("a.scene.json: no such file"));
    EXPECT_THAT(errorOf(loadScene(dir.write("b.scene.json", ""))),
                EndsWith("b.scene.json: the file is empty"));
    EXPECT_THAT(errorOf(loadScene(dir / "")), EndsWith("is a directory, not a file"));
    const auto huge = dir.write("c.scene.json", "{");
    std::filesystem::resize_file(huge, 300 << 20);
    EXPECT_THAT(errorOf(loadScene(huge)), EndsWith("is larger than the limit of 256 MiB"));
}

}  // namespace
}  // namespace backlot::test
