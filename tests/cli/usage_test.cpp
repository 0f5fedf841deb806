#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using namespace testing;

TEST_F(Cli, HelpAndVersionGoToStdout) {
    for (const auto& [line, text] : {std::pair{"--help", "inspect"},
                                     {"run --help", "--trace-every"},
                                     {"generate grid -h", "--spacing"},
                                     {"--version", "backlot-cli 0."}}) {
        const Finished finished = cli(line);
        EXPECT_EQ(finished.status, 0);
        EXPECT_THAT(finished.out, HasSubstr(text));
        EXPECT_EQ(finished.err, "");
    }
}

TEST_F(Cli, BadUsageIsOneLine) {
    expectRefusal("", "expected a command");
    expectRefusal("rnu street.scene.json", R"(did you mean "run"?)");
    expectRefusal("info", "FILE is required");
    expectRefusal("info street.scene.json --fast", "--fast");
    expectRefusal("info street.scene.json --drive-on middle", "--drive-on: expected right or left");
    expectRefusal("info street.scene.json --crop 3,2,1,4", "--crop: expected");
    expectRefusal("generate", "subcommand");
    expectRefusal("generate grid --size 1 -o a.scene.json", "--size: expected");
    expectRefusal("path street.scene.json --from 1 --to 2,3", "--from: expected X,Y");
    expectRefusal("inspect street.scene.json --frame -1", "--frame: expected a frame");
    expectRefusal("run street.scene.json", "--seconds is required");
    for (const std::string option :
         {"--traffic -1", "--crowd 1e9", "--seed x", "--threads 99999", "--simd mmx", "--tier near",
          "--adapter chaos", "--trace a.csv --trace-every 0", "--trace-from 3"}) {
        const Words words = split(option);
        expectRefusal("run street.scene.json --seconds 1 " + option, words[words.size() - 2]);
    }
    for (const std::string seconds : {"-1", "nan", "inf", "1,5", "1e9", "2s"}) {
        expectRefusal("run street.scene.json --seconds " + seconds, "--seconds: expected a number");
    }
}

TEST_F(Cli, WhatThisVersionLacksIsRefusedByName) {
    expectRefusal("render street.scene.json", "not a command of this version");
}

TEST_F(Cli, BadFilesGiveFilePlaceAndCauseForEveryCommand) {
    dir.write("cut.scene.json", sceneWith(kStreet).substr(0, 90));
    dir.write("odd.scene.json", sceneWith(R"("typo": 1, "roads": [{"from": "a", "to": "b"}])"));
    dir.write("cut.osm", "<osm version=\"0.6\">\n<node id=");
    for (const std::string command : {"info", "import -o out.scene.json", "run --seconds 1",
                                      "inspect --frame 0", "events", "path --from 0,0 --to 1,1"}) {
        expectRefusal(command + " none.osm.pbf", "none.osm.pbf: no such file");
        expectRefusal(command + " cut.scene.json --json", "cut.scene.json: line 2, column ");
        expectRefusal(command + " odd.scene.json", "odd.scene.json: roads[0].from: no node");
        expectRefusal(command + " cut.osm", "cut.osm: line 2");
    }
    EXPECT_FALSE(std::filesystem::exists(dir / "out.scene.json"));
}

TEST_F(Cli, OutputsNeverReplaceInputsAndFailuresToWriteAreSaid) {
    const std::string before = contentsOf(dir / "street.scene.json");
    for (const std::string option : {"--trace", "--junit", "--save-state"}) {
        expectRefusal("run street.scene.json --seconds 0 " + option + " ./street.scene.json", "is an input");
        expectRefusal("run street.scene.json --seconds 0 " + option + " no/such",
                      "no/such: cannot be written");
        expectRefusal("run street.scene.json --seconds 0 " + option + " .", "directory");
    }
    EXPECT_EQ(contentsOf(dir / "street.scene.json"), before);
    expectRefusal("import street.scene.json -o map.osm", "must end in .scene.json");
}

TEST_F(Cli, WarningsGoToStderrAndLeaveTheJsonWhole) {
    writeStreet(R"("sede": 4)");
    EXPECT_THAT(cli("info street.scene.json").err,
                StartsWith("warning: street.scene.json: sede: unknown key"));
    EXPECT_THAT(jsonLine(at(json("info street.scene.json"), "warnings")), HasSubstr("seed"));
}

}  // namespace
}  // namespace backlot::test
