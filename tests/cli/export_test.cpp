#include "tests/cli/cli.h"

namespace backlot::test {
namespace {

using testing::HasSubstr;

TEST_F(Cli, ExportPicksTheFormatByItsEndingAndSaysWhatItLeftOut) {
    EXPECT_THAT(jsonLine(at(json("export street.scene.json -o street.xodr"), "warnings")),
                HasSubstr("buildings left out: 1"));
    const Json street = json("info street.scene.json");
    EXPECT_NEAR(numberAt(json("info street.xodr"), "lane_km"), numberAt(street, "lane_km"), 0.002);

    json("export street.scene.json -o street.glb --engine unity");
    EXPECT_EQ(listAt(json("info street.glb"), "level_bounds").at(1), listAt(street, "level_bounds").at(1));
    json("export street.scene.json -o street.lanes.json --engine unreal");
    EXPECT_THAT(contentsOf(dir / "street.lanes.json"), HasSubstr(R"("units_per_metre": 100)"));
    json("export street.xodr -o again.scene.json");
    EXPECT_EQ(numberAt(json("info again.scene.json"), "signals"), 1);
}

TEST_F(Cli, ExportRefusesWhatItCannotWrite) {
    expectRefusal("export street.scene.json -o street.stl", "must end in .glb, .navmesh");
    expectRefusal("export street.scene.json -o missing/street.glb", "its folder does not exist");
    expectRefusal("export street.scene.json -o a.glb --engine quake", "godot, unity or unreal");
    json("export street.scene.json -o street.xodr");
    expectRefusal("export street.xodr -o street.xodr", "is not written over");
}

}  // namespace
}  // namespace backlot::test
