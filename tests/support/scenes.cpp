#include "tests/support/scenes.h"

#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "tests/support/paths.h"

namespace backlot::test {

std::string sceneWith(std::string_view keys) {
    return R"({"format": "backlot-scene", "version": 1)" + std::string(keys.empty() ? "" : ", ") +
           std::string(keys) + "}";
}

std::vector<std::filesystem::path> sampleScenes() {
    std::vector<std::filesystem::path> scenes;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(sourceDir() / "samples", ignored)) {
        if (hasEnding(entry.path(), kSceneExtension)) {
            scenes.push_back(entry.path());
        }
    }
    std::ranges::sort(scenes);
    return scenes;
}

std::string nameOfSample(const testing::TestParamInfo<std::filesystem::path>& info) {
    std::string name = info.param.stem().stem().string();
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
}

}  // namespace backlot::test
