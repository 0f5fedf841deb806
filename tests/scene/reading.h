#pragma once

#include "core/scene/scene_file.h"
#include "tests/support/paths.h"
#include "tests/support/process.h"
#include "tests/support/scenes.h"

#include <gmock/gmock.h>

namespace backlot::test {

/// Fails the test if there is an error.
inline Scene must(Result<Scene> scene) {
    EXPECT_TRUE(scene) << scene.error().text();
    return scene ? std::move(*scene) : Scene();
}

inline Scene sceneFrom(std::string_view keys) {
    return must(readScene(sceneWith(keys)));
}

template <class T>
std::string errorOf(const Result<T>& result) {
    return result ? "no error" : result.error().text();
}

inline std::vector<std::string> warningsOf(const Scene& scene) {
    std::vector<std::string> texts;
    std::ranges::transform(scene.warnings, std::back_inserter(texts), &Error::text);
    return texts;
}

inline std::filesystem::path versionOneFixture() {
    return sourceDir() / "tests/scene/fixtures/version_1.scene.json";
}

}  // namespace backlot::test
