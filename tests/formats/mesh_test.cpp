#include "core/formats/mesh/mesh_import.h"
#include "core/formats/open.h"
#include "core/map/mesh_surfaces.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

#include <fmt/core.h>
#include <gmock/gmock.h>
#include <png.h>

namespace backlot {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

class Meshes : public testing::Test {
protected:
    MeshSurfaces surfacesOf(const fs::path& file) {
        Result<Scene> scene = openFile(file, {}, progress);
        if (!scene) {
            throw std::runtime_error(scene.error().text());
        }
        warnings = scene->warnings;
        return MeshSurfaces(scene->setup.map.meshes);
    }

    std::string refusalOf(const fs::path& file) {
        const Result<Scene> scene = openFile(file, {}, progress);
        return scene ? "" : scene.error().text();
    }

    test::TempDir dir;
    Progress progress;
    std::vector<Error> warnings;
};

/// One triangle, (0, 0, 0), (1, 0, 0), (0, 0, -1), which faces up where y is.
std::string gltfWith(std::string_view nodes, std::string_view uri) {
    return fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}], "nodes": [{}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}], "buffers": [{{"byteLength": 36{}}}]}})",
        nodes, uri);
}

std::string bytesOf(std::span<const std::byte> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

const std::string kCorners =
    bytesOf(std::as_bytes(std::span<const float>(std::array<float, 9>{0, 0, 0, 1, 0, 0, 0, 0, -1})));

TEST_F(Meshes, AnObjIsYUpItsNamesGiveAreasAndItsMaterialsMayBeMissing) {
    const MeshSurfaces surfaces =
        surfacesOf(dir.write("Pré Level.OBJ", "mtllib absent.mtl\n"
                                              "v 0 2 0\nv 4 2 0\nv 4 2 -3\nv 0 2 -3\n"
                                              "o mainRoad_01\nf 1 2 3\n"
                                              "o broadleaf\nf 1 3 4\nl 1 2\n"));
    EXPECT_EQ(surfaces.bounds(), (Bounds{{0, 0}, {4, 3}}));
    EXPECT_THAT(surfaces.floorsAt({3, 1}), ElementsAre(2));
    EXPECT_EQ(surfaces.triangles().at(0).area, nav::Area::Road);
    EXPECT_EQ(surfaces.triangles().at(1).area, nav::Area::Grass);
    EXPECT_THAT(warnings.at(0).cause, HasSubstr("left out 1 lines"));
}

TEST_F(Meshes, NodesOfAGltfAreMovedScaledAndMirroredWithTheirFacesStillUp) {
    dir.write("corners.bin", kCorners);
    const MeshSurfaces surfaces = surfacesOf(dir.write(
        "a.gltf",
        gltfWith(
            R"({"translation": [10, 5, 0], "children": [1]}, {"name": "Water", "mesh": 0, "scale": [-2, 1, 3]})",
            R"(, "uri": "corners.bin")")));
    EXPECT_EQ(surfaces.bounds(), (Bounds{{8, 0}, {10, 3}}));
    EXPECT_THAT(surfaces.floorsAt({9.5, 0.5}), ElementsAre(5));
    EXPECT_EQ(surfaces.triangles().at(0).area, nav::Area::Blocked);
}

TEST_F(Meshes, AGlbOpensAndOneCutShortIsRefused) {
    std::string json = gltfWith(R"({"mesh": 0})", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t value) {
        return bytesOf(
            std::as_bytes(std::span<const std::uint32_t>(std::array{static_cast<std::uint32_t>(value)})));
    };
    const std::string glb = "glTF" + word(2) + word(64 + json.size()) + word(json.size()) + "JSON" + json +
                            word(36) + std::string("BIN\0", 4) + kCorners;
    EXPECT_EQ(surfacesOf(dir.write("a.glb", glb)).bounds(), (Bounds{{0, 0}, {1, 1}}));
    EXPECT_THAT(refusalOf(dir.write("cut.glb", glb.substr(0, 90))),
                HasSubstr("cut.glb: cannot be read as a mesh"));
}

TEST_F(Meshes, AnFbxHasItsOwnUnitAndUpAxis) {
    const MeshSurfaces surfaces = surfacesOf(dir.write("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension:  {
    FBXHeaderVersion: 1003
    FBXVersion: 7400
}
GlobalSettings:  {
    Version: 1000
    Properties70:  {
        P: "UpAxis", "int", "Integer", "",2
        P: "UnitScaleFactor", "double", "Number", "",10
    }
}
Objects:  {
    Geometry: 1, "Geometry::slab", "Mesh" {
        Vertices: *9 {
            a: 0,0,10,40,0,10,0,20,10
        }
        PolygonVertexIndex: *3 {
            a: 0,1,-3
        }
    }
    Model: 2, "Model::slab", "Mesh" {
        Version: 232
    }
}
Connections:  {
    C: "OO",2,0
    C: "OO",1,2
}
)"));
    EXPECT_EQ(surfaces.bounds(), (Bounds{{0, 0}, {4, 2}}));
    EXPECT_THAT(surfaces.floorsAt({1, 0.5}), ElementsAre(1));
}

TEST_F(Meshes, AHeightmapKeepsAllSixteenBitsWithNorthAtTheTop) {
    png_image image{.version = PNG_IMAGE_VERSION, .width = 3, .height = 3, .format = PNG_FORMAT_LINEAR_Y};
    const std::uint16_t heights[] = {0, 65535, 0, 0, 1001, 0, 0, 0, 0};
    ASSERT_TRUE(png_image_write_to_file(&image, (dir / "hills.png").c_str(), 0, heights, 0, nullptr));
    const MeshSurfaces surfaces = surfacesOf(dir.write(
        "a.scene.json",
        test::sceneWith(R"("meshes": [{"file": "hills.png", "scale": 100, "height_scale": 0.001}])")));
    EXPECT_EQ(surfaces.bounds(), (Bounds{Vec2(-100), Vec2(100)}));
    EXPECT_NEAR(surfaces.floorsAt({0, 0}).at(0), 1001 / 6553.5, 1e-9);
    EXPECT_NEAR(surfaces.floorsAt({0, 100}).at(0), 10, 1e-9);
    EXPECT_THAT(refusalOf(dir.write("cut.png", test::contentsOf(dir / "hills.png").substr(0, 60))),
                HasSubstr("cut short"));
}

TEST_F(Meshes, ABadFileNamesTheSceneThePlaceAndTheCause) {
    const fs::path scene = dir.write("a.scene.json", test::sceneWith(R"("meshes": [{"file": "gone.obj"}])"));
    EXPECT_THAT(refusalOf(scene),
                testing::ContainsRegex(R"(a.scene.json: meshes\[0\].file: .*gone.obj: no such file)"));
    EXPECT_EQ(openFile(scene, {.keepBrokenMeshes = true}, progress)->setup.map.meshes.size(), 1);
    EXPECT_THAT(refusalOf(dir.write("lines.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3\n")),
                HasSubstr("no triangles"));
    EXPECT_THAT(refusalOf(dir.write("wild.obj", "v 0 0 0\nv 1 0 0\nv 1 1 0\nf 1 2 9\n")),
                HasSubstr("wild.obj"));
}

TEST_F(Meshes, ACarAndACrowdStandOnAMeshBelowZero) {
    dir.write("pit.obj", "v -40 -6 40\nv 40 -6 40\nv 40 -6 -40\nv -40 -6 -40\nf 1 2 3 4\n");
    test::Play play(
        test::setupOf(dir.write("a.scene.json", test::sceneWith(R"("meshes": [{"file": "pit.obj"}],
        "vehicles": [{"id": "car", "at": [0, 0], "pinned": true}],
        "crowds": [{"id": "folk", "count": 4, "area": [[10, 10], [14, 14]], "goal": [30, 12]}],
        "script": [{"actor": "car", "do": "drive", "throttle": 0.5}])"))));
    play.run(3);
    EXPECT_GT(play.number("car.x"), 3);
    EXPECT_NEAR(play.number("car.z"), -6, 0.1);
    EXPECT_GT(play.number("folk#0.x"), 16);
    EXPECT_NEAR(play.number("folk#0.z"), -6, 0.1);
}

}  // namespace
}  // namespace backlot
