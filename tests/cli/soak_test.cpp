#include "tests/cli/cli.h"
#include "tests/support/networks.h"

namespace backlot::test {
namespace {

using Soak = Cli;

TEST_F(Soak, RunsEachMapInEachTierOnEachSeed) {
    ASSERT_EQ(cli("generate grid --size 3 --lanes 2 -o grid.scene.json").status, 0);
    const Json result =
        json({"soak", "grid.scene.json", (sourceDir() / "samples/left-hand.scene.json").string(), "--seconds",
              "200", "--seeds", "2", "--tiers", "auto,far"});
    EXPECT_EQ(at(result, "passed"), Json(true));
    ASSERT_EQ(listAt(result, "runs").size(), 8);
    for (const Json& run : listAt(result, "runs")) {
        EXPECT_GT(numberOf(at(run, "vehicles")), 10);
        EXPECT_GT(numberOf(at(run, "mean_speed")), 3) << jsonLine(run);
    }
}

TEST_F(Soak, FailsAndNamesWhoStoodWhereTrafficJams) {
    dir.write("barred.scene.json", sceneWith(R"(
        "nodes": [{"id": "w", "at": [-300, 0], "edge": true}, {"id": "e", "at": [300, 0], "edge": true}],
        "roads": [{"from": "w", "to": "e", "backward": 0}], "walls": [{"id": "barrier", "line": [[200, -5], [200, 5]]}])"));
    const Finished finished = cli("soak barred.scene.json --seconds 300 --seeds 1 --tiers dummy");
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.out, testing::AllOf(testing::HasSubstr("FAILED"), testing::HasSubstr("barrier")));
}

TEST_F(Soak, RefusesBadInputBeforeAnyRun) {
    expectRefusal("soak street.scene.json missing.osm", "missing.osm");
    expectRefusal("soak street.scene.json --tiers real,near", "--tiers");
}

TEST_F(Soak, AStreamMakesWayForABusThatMustSwingIntoIt) {
    const std::filesystem::path file = sharedFile("data/osm/arizona_highways.osm.gz");
    SKIP_UNLESS_PRESENT(file);
    if (!runNetconvert(
            {"--osm-files", file.string(), "--keep-edges.by-vclass", "passenger", "-o", "slip.net.xml"},
            dir / "")) {
        GTEST_SKIP() << "netconvert is absent";
    }
    const Finished finished = cli("soak slip.net.xml --seeds 1 --tiers far");
    EXPECT_EQ(finished.status, 0) << finished.out;
}

TEST_F(Soak, AShortOneHoldsOnRealMaps) {
    Words words{"soak", "--seconds", "300", "--seeds", "1", "--tiers", "auto,dummy"};
    for (const char* name : {"leeds_cycleway.osm.gz", "arizona_highways.osm.gz", "helsinki.osm.pbf"}) {
        const std::filesystem::path file = sharedFile("data/osm") / name;
        SKIP_UNLESS_PRESENT(file);
        words.push_back(file.string());
    }
    EXPECT_EQ(listAt(json(words), "runs").size(), 6);
}

}  // namespace
}  // namespace backlot::test
