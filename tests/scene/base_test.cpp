#include "core/formats/open.h"
#include "tests/scene/reading.h"

namespace backlot::test {
namespace {

using namespace testing;
namespace fs = std::filesystem;

class SceneBase : public Test {
protected:
    fs::path write(std::string_view name, std::string_view keys) { return dir.write(name, sceneWith(keys)); }

    TempDir dir;
    fs::path town = write("town.scene.json", R"("seed": 5, "traffic": {"count": 9}, "note": 1,
        "nodes": [{"id": "a", "at": [0, 0]}], "vehicles": [{"id": "van", "at": [0, 0]}])");
    fs::path top = write("top.scene.json", R"("base": "town.scene.json", "seed": 1,
        "nodes": [{"id": "b", "at": [99, 0]}], "roads": [{"id": "r", "from": "a", "to": "b"}],
        "vehicles": [{"id": "rig", "at": [0, 9], "colour": 1}, {"id": "car", "at": [0, 19]}])");
};

TEST_F(SceneBase, ListsAreAddedToAndOtherKeysReplace) {
    const Scene scene = must(loadScene(top));
    EXPECT_EQ(scene.setup.seed, 1);
    EXPECT_EQ(scene.setup.trafficCount, 9);
    EXPECT_EQ(scene.setup.map.nodes.size(), 2);
    EXPECT_THAT(warningsOf(scene), ElementsAre(HasSubstr("town.scene.json: note: "),
                                               HasSubstr("top.scene.json: vehicles[0].colour: ")));
}

TEST_F(SceneBase, ASaveHoldsOnlyWhatTheSceneAdds) {
    EXPECT_THAT(sceneText(must(loadScene(top))),
                AllOf(HasSubstr(R"("base": "town.scene.json")"), HasSubstr(R"("seed": 1)"), HasSubstr("rig"),
                      Not(HasSubstr("van")), Not(HasSubstr("traffic")), Not(HasSubstr("note"))));
}

TEST_F(SceneBase, ChangingAnItemOfTheBaseSavesTheWholeScene) {
    Scene scene = must(loadScene(top));
    scene.setup.map.nodes[0].at.y = 7;
    const std::string text = sceneText(scene);
    EXPECT_THAT(text, AllOf(Not(HasSubstr("base")), HasSubstr("van"), HasSubstr("rig"), HasSubstr("note")));
    EXPECT_EQ(must(readScene(text)).setup.map, scene.setup.map);
}

TEST_F(SceneBase, ASaveElsewhereOrOverTheBaseStillOpens) {
    const Scene scene = must(loadScene(top));
    fs::create_directory(dir / "sub");
    for (const fs::path& file : {dir / "sub/copy.scene.json", town}) {
        ASSERT_EQ(errorOf(saveScene(scene, file)), "no error");
        EXPECT_EQ(must(loadScene(file)).setup.map, scene.setup.map);
    }
    EXPECT_THAT(contentsOf(dir / "sub/copy.scene.json"), HasSubstr(R"("base": "../town.scene.json")"));
}

TEST_F(SceneBase, PlacesInTheSetupLeadBackToTheirFiles) {
    const Scene scene = must(loadScene(top));
    const auto located = [&](const char* place) { return locate(scene, {{}, place, "why"}).text(); };
    EXPECT_EQ(located("nodes[0].at"), town.string() + ": nodes[0].at: why");
    EXPECT_EQ(located("nodes[1].at"), top.string() + ": nodes[0].at: why");
    EXPECT_EQ(located("vehicles[2]"), top.string() + ": vehicles[1]: why");
    EXPECT_EQ(located("focus"), top.string() + ": focus: why");
}

TEST_F(SceneBase, ErrorsPointIntoTheFileThatHasThem) {
    const fs::path clash =
        write("clash.scene.json", R"("base": "top.scene.json", "crowds": [{"id": "rig"}])");
    EXPECT_THAT(errorOf(loadScene(clash)), HasSubstr("clash.scene.json: crowds[0].id: duplicate id"));
    write("town.scene.json", R"("nodes": [{"id": "a"}])");
    EXPECT_THAT(errorOf(loadScene(clash)), HasSubstr("town.scene.json: nodes[0]: "));
    fs::remove(town);
    EXPECT_THAT(errorOf(loadScene(clash)),
                AllOf(HasSubstr("top.scene.json: base: "), EndsWith("town.scene.json: no such file")));
}

TEST_F(SceneBase, CyclesAndLongChainsAreRefused) {
    write("town.scene.json", R"("base": "./top.scene.json")");
    EXPECT_THAT(errorOf(loadScene(top)), HasSubstr("town.scene.json: base: the bases form a cycle"));

    write("0.json", "");
    for (int i = 1; i <= 17; ++i) {
        write(std::to_string(i) + ".json", R"("base": ")" + std::to_string(i - 1) + R"(.json")");
    }
    EXPECT_EQ(errorOf(loadScene(dir / "16.json")), "no error");
    EXPECT_THAT(errorOf(loadScene(dir / "17.json")), HasSubstr("at most 16 bases"));
}

constexpr std::string_view kOneStreet = R"(<?xml version="1.0"?><osm version="0.6">
  <node id="1" lat="60" lon="25"/><node id="2" lat="60.002" lon="25"/>
  <way id="3"><nd ref="1"/><nd ref="2"/><tag k="highway" v="residential"/></way></osm>)";

TEST_F(SceneBase, MayBeAnImportedMapInAnyLetterCase) {
    dir.write("Väg nät.OSM", kOneStreet);
    const fs::path file = write("ON.SCENE.JSON", R"("base": "Väg nät.OSM", "seed": 3)");
    Progress progress;
    const Scene scene = must(openFile(file, {.driveOn = DrivingSide::Left}, progress));
    EXPECT_EQ(scene.setup.map.roads.size(), 1);
    EXPECT_EQ(scene.setup.map.driveOn, DrivingSide::Left);
    EXPECT_THAT(sceneText(scene), Not(HasSubstr("roads")));
    EXPECT_THAT(errorOf(loadScene(file)), HasSubstr("imports no maps"));
}

TEST(Opening, SaysWhatItCanOpenAndWhenOptionsDoNothing) {
    const TempDir dir;
    Progress progress;
    EXPECT_THAT(
        errorOf(openFile(dir.write("a.txt", "text"), {}, progress)),
        AllOf(HasSubstr("a.txt: unknown kind of file"), HasSubstr(".scene.json"), HasSubstr(".osm.pbf")));
    const Scene scene =
        must(openFile(dir.write("a.scene.json", sceneWith("")), {.serviceRoads = true}, progress));
    EXPECT_THAT(warningsOf(scene), ElementsAre(HasSubstr("no effect")));
}

TEST(Opening, RealMapsSurviveBeingSavedAsScenes) {
    SKIP_UNLESS_PRESENT(sharedFile("data/osm"));
    for (const auto& entry : fs::directory_iterator(sharedFile("data/osm"))) {
        Progress progress;
        const Scene imported = must(openFile(entry.path(), {.serviceRoads = true}, progress));
        const Scene saved = must(readScene(sceneText(imported), entry.path()));
        EXPECT_TRUE(saved.setup.map == imported.setup.map) << entry.path();
        EXPECT_THAT(warningsOf(saved), IsEmpty());
    }
}

}  // namespace
}  // namespace backlot::test
