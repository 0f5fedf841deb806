// Files as people really save them give the same scene as clean ones.

#include "core/formats/open.h"
#include "core/scene/scene_file.h"
#include "tests/support/paths.h"
#include "tests/support/play.h"
#include "tests/support/process.h"

#include <gtest/gtest.h>

namespace backlot {
namespace {

/// It is in both Windows-1252 and UTF-16, and its apostrophe is not in Latin-1.
constexpr std::string_view kAccented = "l’Église";

std::string withAll(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

struct Ordinary {
    const char* file;
    const char* ending;
    const char* upperEnding;
    const char* name;  ///< Of a road, which is made kAccented.
};

class OrdinaryFile : public testing::TestWithParam<Ordinary> {
protected:
    std::string sceneFrom(const std::string& name, const std::string& bytes) const {
        return sceneText(test::sceneIn(folder_.write(name, bytes)));
    }

    std::string encoded(const std::string& text, const char* encoding) const {
        folder_.write("plain", text);
        return test::runProgram({"iconv", "-f", "UTF-8", "-t", encoding, "plain"}, folder_ / "").out;
    }

    test::TempDir folder_;
};

TEST_P(OrdinaryFile, GivesTheSameScene) {
    const Ordinary& own = GetParam();
    const std::string clean = withAll(test::contentsOf(test::sourceDir() / own.file), own.name, kAccented);
    const std::string name = std::string("a") + own.ending;
    const std::string expected = sceneFrom(name, clean);
    ASSERT_NE(expected.find(kAccented), std::string::npos);

    const std::string mark = "\xEF\xBB\xBF";
    const std::string declared = withAll(clean, "\"UTF-8\"", "\"windows-1252\"");
    EXPECT_EQ(sceneFrom(name, mark + clean), expected);
    EXPECT_EQ(sceneFrom(name, withAll(clean, "\n", "\r\n")), expected);
    EXPECT_EQ(sceneFrom(name, encoded(clean, "WINDOWS-1252")), expected);
    EXPECT_EQ(sceneFrom(name, encoded(declared, "WINDOWS-1252")), expected);
    EXPECT_EQ(sceneFrom(name, encoded(mark + clean, "UTF-16LE")), expected);
    EXPECT_EQ(sceneFrom(name, encoded(mark + clean, "UTF-16BE")), expected);
    EXPECT_EQ(sceneFrom(std::string("Mön plan (2)") + own.upperEnding, clean), expected);
}

INSTANTIATE_TEST_SUITE_P(
    Saved, OrdinaryFile,
    testing::Values(Ordinary{"tests/fuzz/inputs/street.scene.json", ".scene.json", ".SCENE.JSON", "fence"},
                    Ordinary{"tests/fuzz/inputs/tags.osm", ".osm", ".OSM", "Rue de l’Église"},
                    Ordinary{"tests/fuzz/inputs/curves.xodr", ".xodr", ".XODR", "Long Bend"}),
    [](const auto& each) { return std::string(each.param.upperEnding).substr(1, 3); });

TEST(OrdinaryMesh, MayHaveAByteOrderMarkAndABufferWithAnEncodedName) {
    const test::TempDir folder;
    const auto trianglesIn = [&](const char* name, const std::string& text) {
        return test::sceneIn(folder.write(name, "\xEF\xBB\xBF" + text))
            .setup.map.meshes.at(0)
            .geometry->faces.size();
    };
    EXPECT_EQ(trianglesIn("a.obj", "v 0 0 0\r\nv 0 0 9\r\nv 9 0 0\r\nf 1 2 3\r\n"), 1);
    constexpr std::array<float, 9> kCorners{0, 0, 0, 0, 0, 9, 9, 0, 0};
    const auto bytes = std::bit_cast<std::array<char, sizeof kCorners>>(kCorners);
    folder.write("café plan.bin", {bytes.data(), bytes.size()});
    EXPECT_EQ(trianglesIn("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "caf%C3%A9%20plan.bin", "byteLength": 36}]})"),
              1);
}

}  // namespace
}  // namespace backlot
