#pragma once

#include "core/base/error.h"
#include "core/scene/json.h"
#include "core/world/setup.h"

#include <filesystem>
#include <map>
#include <memory>

namespace backlot {

/// Something that a run of the scene should show.
struct Expectation {
    std::string that;          ///< A condition.
    std::optional<double> by;  ///< s; it must hold on some frame up to then, or by default up to the end
    bool always = false;       ///< It must hold on every frame instead.

    bool operator==(const Expectation&) const = default;
};

/// What a file holds beyond what a run uses, so that a save loses none of it.
struct KeptParts {
    /// By the object that has them: "" for the file itself, "focus", "roads/ID", or "script/INDEX".
    std::map<std::string, Json::Object, std::less<>> keys;
};

/// What a scene file holds. Each list starts with the items of its base.
struct Scene {
    Setup setup;
    std::vector<Error> warnings;  ///< From reading or importing it.
    std::vector<Expectation> expectations;

    std::filesystem::path file;         ///< Where it was read from, if anywhere.
    std::shared_ptr<const Scene> base;  ///< Without it, a save writes the base's items too.
    std::string basePath;               ///< As the file spells it.
    KeptParts kept;
};

/// A scene of the map alone, with the built-in vehicle types.
Scene sceneOf(AuthoredMap map);

/// Turns a place in the scene's setup, as compileAssets names it, into the file that holds it and the
/// place there. The setup itself may have been moved away.
Error locate(const Scene& scene, Error error);

}  // namespace backlot
