#include "core/replay/as_scene.h"

#include "core/scene/scene_file.h"

namespace backlot {

Scene sceneOf(const Assets& assets) {
    Scene scene = sceneOf(AuthoredMap());
    // Those of the assets are mirrored where traffic keeps left.
    std::vector<VehicleType> types = std::move(scene.setup.vehicleTypes);
    scene.setup = assets.setup;
    scene.setup.vehicleTypes = std::move(types);
    scene.setup.map = assets.map.authored;
    return scene;
}

Scene sceneOfRun(const Run& run, const Scene& source) {
    Scene scene = source;
    scene.setup = sceneOf(*run.assets).setup;
    // The assets have it in frame order, and the file's order is the user's.
    if (source.setup.script.size() == scene.setup.script.size()) {
        scene.setup.script = source.setup.script;
    }
    std::ranges::copy(*run.commands, std::back_inserter(scene.setup.script));
    return scene;
}

Result<> addExpectation(Scene& scene, const Expectation& expectation) {
    return readScene(sceneText({scene.setup, {}, {expectation}}))
        .and_then([&](const Scene& read) -> Result<> {
            for (const Error& warning : read.warnings) {
                if (warning.place.starts_with("expect")) {
                    return failure(warning);
                }
            }
            scene.expectations.push_back(expectation);
            return {};
        });
}

double usualSeconds(const Scene& scene) {
    constexpr double kLeast = 30;
    constexpr double kAfterLast = 10;
    double last = 0;
    for (const Command& order : scene.setup.script) {
        last = std::max(last, secondsOf(order.frame));
    }
    for (const Expectation& expectation : scene.expectations) {
        last = std::max(last, expectation.by.value_or(0));
    }
    return std::max(kLeast, last + kAfterLast);
}

}  // namespace backlot
