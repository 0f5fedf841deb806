#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using namespace testing;

TEST_F(Cli, InfoMeasuresAGeneratedGrid) {
    ASSERT_EQ(cli("generate grid --size 4 --spacing 200 --lanes 2 -o grid.scene.json").status, 0);
    const Json info = json("info grid.scene.json");
    EXPECT_EQ(numberAt(info, "roads"), 24);
    EXPECT_EQ(numberAt(info, "junctions"), 16);
    EXPECT_EQ(numberAt(info, "signals"), 16);
    EXPECT_EQ(numberAt(info, "buildings"), 0);
    EXPECT_GT(numberAt(info, "triangles"), 48);
    // 24 roads of 200 m and four lanes, less their junctions.
    EXPECT_THAT(numberAt(info, "lane_km"), AllOf(Gt(15), Lt(19.2)));
    const Json::Array bounds = listAt(info, "bounds");
    EXPECT_NEAR(numberOf(bounds.at(0).as<Json::Array>()->at(0)), -300, 15);
    EXPECT_NEAR(numberOf(bounds.at(1).as<Json::Array>()->at(1)), 300, 15);
    EXPECT_THAT(cli("info grid.scene.json").out, ContainsRegex("Signals +16\n"));
}

TEST_F(Cli, InfoDescribesAnEmptyScene) {
    dir.write("empty.scene.json", sceneWith(""));
    EXPECT_EQ(numberAt(json("info empty.scene.json"), "lane_km"), 0);
    EXPECT_EQ(numberAt(json("run empty.scene.json --seconds 1"), "frames"), 30);
}

TEST_F(Cli, ImportWritesAStandAloneSceneWithItsOptions) {
    dir.write("map.osm", R"(<osm version="0.6">
      <node id="1" lat="60" lon="25"/><node id="2" lat="60.002" lon="25"/><node id="3" lat="60.002" lon="25.004"/>
      <node id="4" lat="60.01" lon="25"/><node id="5" lat="60.012" lon="25"/>
      <way id="1"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way>
      <way id="2"><nd ref="2"/><nd ref="3"/><tag k="highway" v="service"/></way>
      <way id="3"><nd ref="4"/><nd ref="5"/><tag k="highway" v="residential"/></way></osm>)");
    EXPECT_EQ(numberAt(json("info map.osm"), "roads"), 2);
    EXPECT_EQ(numberAt(json("info map.osm --service-roads"), "roads"), 3);
    EXPECT_EQ(numberAt(json("info map.osm --crop -25,59.9,25.1,60.005"), "roads"), 1);

    dir.write("on.scene.json", sceneWith(R"("base": "map.osm")"));
    const Json imported = json("import on.scene.json --drive-on left -o out.scene.json");
    std::filesystem::remove(dir / "map.osm");
    EXPECT_EQ(at(json("info out.scene.json"), "lane_km"), at(imported, "lane_km"));
    EXPECT_THAT(contentsOf(dir / "out.scene.json"),
                AllOf(HasSubstr(R"("drive_on": "left")"), HasSubstr("OpenStreetMap")));
}

TEST_F(Cli, PathGoesRoundABuildingOrSaysWhyNot) {
    const Json round = json("path street.scene.json --from 10,30 --to 50,30");
    EXPECT_EQ(textAt(round, "status"), "complete");
    // Two diagonals of 14.1 m and a wall of 20 m, and a little for the walker's radius.
    EXPECT_THAT(numberAt(round, "length"), AllOf(Gt(48.2), Lt(52)));
    EXPECT_GE(listAt(round, "points").size(), 4);
    EXPECT_GT(numberAt(json("path street.scene.json --from 10,30 --to 50,30 --radius 3"), "length"),
              numberAt(round, "length") + 2);

    EXPECT_EQ(textAt(json("path street.scene.json --from -10,-5,0 --to 5000,0"), "status"), "partial");
    EXPECT_EQ(textAt(json("path street.scene.json --from 5000,0 --to 0,0"), "status"), "none");
}

}  // namespace
}  // namespace backlot::test
