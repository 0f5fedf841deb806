#pragma once

#include "app/cli/arguments.h"

// From the command line's FILE to as much as a command needs, with errors that name the right file.

namespace backlot::cli {

Result<Scene> openScene(const Arguments& arguments);

/// Compiles the map alone. Its warnings join the scene's.
Result<Map> compileMapOf(Scene& scene, const Workers& workers);

/// A scene with the options that shape a run applied.
Result<Scene> openShapedScene(const Arguments& arguments);

/// The scene's setup moves into the assets, and the map's warnings join the scene's.
Result<std::shared_ptr<const Assets>> compileAssetsOf(Scene& scene, const Arguments& arguments);

/// The entity that --entity names; none if the option is not given.
Result<EntityId> chosenEntity(const Assets& assets, const Arguments& arguments);

/// Adds a warning if an event of frame 0 says that the scene could not be placed as it asks.
void warnOfStart(Scene& scene, const Assets& assets, const Event& event);

/// To stderr. Call it once the input can no longer be refused, so that a refusal stays one line.
void printWarnings(const Scene& scene);
/// All of them, as a list of sentences.
Json warningsOf(const Scene& scene);

/// Refuses an output that would destroy one of the scene's files, or whose folder is missing.
Result<> checkOutput(const std::filesystem::path& output, const Scene& scene);

/// Saves under a name that opens again as a scene.
Result<> saveAsScene(const Scene& scene, const std::filesystem::path& output);

}  // namespace backlot::cli
