#pragma once

#include <filesystem>
#include <gtest/gtest.h>
#include <string>
#include <vector>

namespace backlot::test {

/// A scene file whose keys, after `format` and `version`, are these.
std::string sceneWith(std::string_view keys);

/// Every samples/*.scene.json, by name.
std::vector<std::filesystem::path> sampleScenes();

/// Names a test after its file.
std::string nameOfSample(const testing::TestParamInfo<std::filesystem::path>& info);

}  // namespace backlot::test
