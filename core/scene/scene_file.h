#pragma once

#include "core/scene/scene.h"

#include <functional>

namespace backlot {

/// Imports a `base` that is not a scene file.
using ImportFunction = std::function<Result<Scene>(const std::filesystem::path&)>;

inline constexpr std::string_view kSceneFormat = "backlot-scene";
inline constexpr int kSceneVersion = 1;
inline constexpr std::string_view kSceneExtension = ".scene.json";

/// Any name that ends in ".json" is taken for a scene.
bool isSceneFile(const std::filesystem::path& file);

/// Reads a scene from text. `file` names it in messages, and its `base` is relative to that.
Result<Scene> readScene(std::string_view text, const std::filesystem::path& file = {},
                        const ImportFunction& import = {});

Result<Scene> loadScene(const std::filesystem::path& file, const ImportFunction& import = {});

/// The same scene always gives the same bytes. If it has changed an item of its base, it is written
/// whole, with no `base`.
std::string sceneText(const Scene& scene);

/// A failure leaves the old file whole. The paths of the base and of meshes are adjusted to the new folder.
Result<> saveScene(const Scene& scene, const std::filesystem::path& file);

/// The text that saveScene would write to that file.
std::string sceneTextFor(const Scene& scene, const std::filesystem::path& file);

/// As an item of "script".
Json orderJson(const Command& order);
/// One of those with no time, from outside any scene. Its ids are not checked.
Result<Command> readOrder(const Json& item);
/// A list of them, with times. The ids in them are not checked, since a run refuses what it cannot carry out.
Result<std::vector<Command>> readOrders(const Json& list);

/// The file's JSON Schema, made from the tables that read it.
std::string sceneSchema();

}  // namespace backlot
