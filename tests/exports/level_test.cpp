#include "core/map/level/level_navmesh.h"
#include "tests/cli/cli.h"
#include "tests/exports/exporting.h"

#include <glm/common.hpp>

namespace backlot::test {
namespace {

using testing::HasSubstr;

std::array<Vec3, 2> boxOf(const Assets& assets) {
    std::array box{Vec3(kInfinity), Vec3(-kInfinity)};
    for (const LevelTriangle& triangle : assets.level->level(Workers(1)).triangles) {
        std::ranges::for_each(triangle.corners, [&](Vec3 corner) {
            box = {glm::min(box[0], corner), glm::max(box[1], corner)};
        });
    }
    return box;
}

void expectSameBox(const Assets& one, const Assets& other) {
    EXPECT_LT(glm::distance(boxOf(one)[0], boxOf(other)[0]) + glm::distance(boxOf(one)[1], boxOf(other)[1]),
              0.02);
}

Vec3 vectorOf(const Json& list) {
    const Json::Array& items = *list.as<Json::Array>();
    return {numberOf(items.at(0)), numberOf(items.at(1)), numberOf(items.at(2))};
}

TEST_F(Exporting, AGlbComesBackWithTheSameBoundsUnderEachEngine) {
    const auto assets = sample("import-opendrive");
    for (const Engine engine : {Engine::Backlot, Engine::Godot, Engine::Unity, Engine::Unreal}) {
        expectSameBox(*compiled(setupOf(exported(*assets, "level.GLB", {engine}))), *assets);
    }
}

TEST_F(Exporting, AnObjComesBackWithItsBoundsAndAreasAndForUnrealInCentimetres) {
    const auto assets = sample("crossroads");
    auto back = setupOf(exported(*assets, "level.obj"));
    expectSameBox(*compiled(back), *assets);
    for (const AreaKind area : {AreaKind::Grass, AreaKind::Road, AreaKind::Pavement}) {
        EXPECT_GT(std::ranges::count(back.map.meshes[0].geometry->faces, area, &MeshGeometry::Face::area), 0);
    }
    back = setupOf(exported(*assets, "level.obj", {Engine::Unreal}));
    back.map.meshes[0].scale = 0.01;
    back.map.meshes[0].up = UpAxis::Z;
    expectSameBox(*compiled(back), *assets);
}

TEST_F(Exporting, TheCreditGoesIntoEachFormatThatHoldsText) {
    const auto assets = compiled(setupWith(std::string(kStreet) + R"(, "credit": "Surveyors & <Sons>")"));
    for (const char* name : {"a.glb", "a.obj", "a.lanes.json"}) {
        EXPECT_THAT(contentsOf(exported(*assets, name)), HasSubstr("Surveyors & <Sons>")) << name;
    }
    EXPECT_EQ(setupOf(exported(*assets, "a.xodr")).map.credit, "Surveyors & <Sons>");
}

TEST_F(Exporting, LanesTurnsSignalsAndSpawnsFitTogether) {
    const Json file = *parseJson(contentsOf(exported(*compiled(setupWith(kStreet)), "street.lanes.json")));
    const Json::Array lanes = listAt(file, "lanes");
    ASSERT_EQ(lanes.size(), 6);
    std::set<double> atSignals;
    for (const Json& turn : listAt(file, "turns")) {
        const Json& from = lanes.at(static_cast<std::size_t>(numberAt(turn, "from")));
        EXPECT_THAT(listAt(from, "turns"), testing::Contains(at(turn, "id")));
        EXPECT_LT(
            glm::distance(vectorOf(listAt(from, "points").back()), vectorOf(listAt(turn, "points").front())),
            0.001);
        EXPECT_LT(
            glm::distance(
                vectorOf(listAt(lanes.at(static_cast<std::size_t>(numberAt(turn, "to"))), "points").front()),
                vectorOf(listAt(turn, "points").back())),
            0.001);
        if (textAt(turn, "junction") == "c") {
            atSignals.insert(numberAt(turn, "id"));
        }
    }
    std::set<double> served;
    for (const Json& phase : listAt(listAt(file, "signals").at(0), "phases")) {
        std::ranges::transform(listAt(phase, "turns"), std::inserter(served, served.end()), numberOf);
    }
    EXPECT_EQ(served.size(), 6);
    EXPECT_EQ(served, atSignals);
    EXPECT_EQ(textAt(listAt(file, "spawns").at(0), "id"), "car");
}

TEST_F(Exporting, EachEngineGetsItsOwnAxesAndUnit) {
    const auto assets =
        compiled(setupWith(R"("vehicles": [{"id": "car", "at": [1, 2, 3], "heading": 90, "speed": 4}])"));
    const auto spawnFor = [&](Engine engine) {
        const Json spawn =
            listAt(*parseJson(contentsOf(exported(*assets, "a.lanes.json", {engine}))), "spawns").at(0);
        return std::tuple(vectorOf(at(spawn, "at")), vectorOf(at(spawn, "forward")),
                          numberAt(spawn, "speed"));
    };
    EXPECT_EQ(spawnFor(Engine::Backlot), std::tuple(Vec3(1, 2, 3), Vec3(0, 1, 0), 4));
    EXPECT_EQ(spawnFor(Engine::Godot), std::tuple(Vec3(1, 3, -2), Vec3(0, 0, -1), 4));
    EXPECT_EQ(spawnFor(Engine::Unity), std::tuple(Vec3(-1, 3, -2), Vec3(0, 0, -1), 4));
    EXPECT_EQ(spawnFor(Engine::Unreal), std::tuple(Vec3(100, -200, 300), Vec3(0, -1, 0), 400));
}

TEST_F(Exporting, AFailureOrACancelLeavesTheOldFileWhole) {
    const auto empty = compiled(setupWith(R"("ground": [[0, 0], [9, 9]])"));
    dir.write("old.xodr", "kept");
    dir.write("old.glb", "kept");
    EXPECT_THAT(attempt(*empty, "old.xodr").error().text(), HasSubstr("old.xodr: the map has no roads"));
    Progress progress;
    progress.cancel();
    EXPECT_FALSE(exportFile(*empty, dir / "old.glb", {}, Workers(1), progress));
    EXPECT_EQ(contentsOf(dir / "old.xodr") + contentsOf(dir / "old.glb"), "keptkept");
}

TEST_F(Exporting, AMeshOfTheSceneIsNotWrittenOver) {
    const auto assets = compiled(setupOf(dir.write("floor.obj", "v 0 0 0\nv 9 0 0\nv 0 0 -9\nf 1 2 3\n")));
    EXPECT_THAT(attempt(*assets, "floor.obj").error().text(), HasSubstr("is not written over"));
}

}  // namespace
}  // namespace backlot::test
