#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

class Check : public Cli {
protected:
    Check() {
        dir.write("crossed.scene.json", sceneWith(R"(
            "nodes": [{"id": "w", "at": [-90, 0]}, {"id": "e", "at": [90, 0]}, {"id": "n", "at": [5, 90]}, {"id": "s", "at": [5, -90]}],
            "roads": [{"id": "a", "from": "w", "to": "e"}, {"id": "b", "from": "n", "to": "s"}],
            "credit": ")" + std::string(20'000, 'x') +
                                                  "\""));
    }

    /// With room for only the start of the file. Passing that raises a signal, unless `shell` has it ignored.
    Finished fixWithLittleRoom(const std::string& shell) const {
        return runProgram({"sh", "-c",
                           shell + "ulimit -c 0; ulimit -f 8; \"$0\" check crossed.scene.json --fix",
                           (binDir() / "backlot-cli").string()},
                          dir / "");
    }
};

TEST_F(Check, ListsProblemsWithTheirPlacesAndExitsWithOneOnErrors) {
    EXPECT_THAT(listAt(json("check street.scene.json"), "problems"), testing::IsEmpty());
    const Json problem = listAt(json("check crossed.scene.json", 1), "problems").at(0);
    EXPECT_EQ(textAt(problem, "rule"), "crossing_without_junction");
    EXPECT_EQ(textAt(problem, "severity"), "error");
    EXPECT_EQ(numberOf(listAt(problem, "at").at(0)), 5);
    EXPECT_THAT(cli("check crossed.scene.json").out, HasSubstr(textAt(problem, "message")));
}

TEST_F(Check, FixMendsTheFileAndThenLeavesItAlone) {
    EXPECT_EQ(numberAt(json("check crossed.scene.json --fix"), "fixed"), 1);
    EXPECT_EQ(numberAt(json("info crossed.scene.json"), "junctions"), 1);
    const std::string untidy = contentsOf(dir / "street.scene.json");
    EXPECT_EQ(numberAt(json("check street.scene.json --fix"), "fixed"), 0);
    EXPECT_EQ(contentsOf(dir / "street.scene.json"), untidy);
    dir.write("noted.scene.json", "// mine\n" + untidy);
    expectRefusal("check noted.scene.json --fix", "comments");
}

TEST_F(Check, BeingKilledInTheMiddleOfASaveLeavesTheOldFileWhole) {
    const std::string old = contentsOf(dir / "crossed.scene.json");
    EXPECT_GT(fixWithLittleRoom("").status, 128);
    EXPECT_EQ(contentsOf(dir / "crossed.scene.json"), old);
}

TEST_F(Check, RunningOutOfRoomSaysSoAndLeavesTheOldFileWhole) {
    const std::string old = contentsOf(dir / "crossed.scene.json");
    const Finished finished = fixWithLittleRoom("trap '' XFSZ; ");
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("crossed.scene.json: cannot be written"));
    EXPECT_EQ(contentsOf(dir / "crossed.scene.json"), old);
}

TEST_F(Cli, NavmeshSaysWhyAPointHasNoneAndProfilesDiffer) {
    writeStreet(R"("walls": [{"line": [[-50, 30], [-40, 30]]}, {"line": [[-38.5, 30], [-30, 30]]}])");
    EXPECT_EQ(textAt(json("navmesh street.scene.json --at 30,30"), "verdict"), "blocked");
    EXPECT_EQ(textAt(json("navmesh street.scene.json --at -39.25,30"), "verdict"), "walkable");
    EXPECT_THAT(cli("navmesh street.scene.json --at -39.25,30 --profile vehicle").out,
                HasSubstr("opening 1.5 m, agent needs 2 m"));
    EXPECT_GT(numberAt(json("path street.scene.json --from -39,25 --to -39,35 --profile vehicle"), "length"),
              20);
    expectRefusal("path street.scene.json --from 0,0 --to 1,1 --profile tank", "ped, vehicle or large");
}

TEST_F(Cli, TheShippedSchemaIsThatOfTheKeysAndASceneMayNameIt) {
    EXPECT_EQ(cli("schema").out, contentsOf(sourceDir() / "docs/scene.schema.json"))
        << "run: backlot-cli schema > docs/scene.schema.json";
    writeStreet(R"("$schema": "scene.schema.json")");
    EXPECT_EQ(cli("import street.scene.json -o copy.scene.json").err, "");
    EXPECT_THAT(contentsOf(dir / "copy.scene.json"), HasSubstr("$schema"));
}

}  // namespace
}  // namespace backlot::test
