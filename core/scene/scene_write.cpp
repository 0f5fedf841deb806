#include "core/scene/files.h"
#include "core/scene/keys/section.h"
#include "core/scene/scene_file.h"

namespace backlot {
namespace {

namespace fs = std::filesystem;

/// Whether the scene only adds to its base, which is all that a file with a `base` can say.
bool addsToBase(const Scene& scene) {
    if (!scene.base) {
        return false;
    }
    const Setup& own = scene.setup;
    const Setup& base = scene.base->setup;
    if ((base.map.ground && !own.map.ground) || (base.focus != Target() && own.focus == Target())) {
        return false;
    }
    return std::ranges::all_of(allSections(), [&](const FileSection& section) {
        return !section.startsWithBase || section.startsWithBase(scene, *scene.base);
    });
}

/// With no `basePath` the scene is written whole.
std::string textOf(const Scene& scene, const std::string& basePath) {
    const Scene blank;
    const Scene& defaults = basePath.empty() ? blank : *scene.base;
    Json::Object members{{"format", kSceneFormat}, {"version", kSceneVersion}};
    if (!basePath.empty()) {
        members.emplace_back("base", basePath);
    }
    const Json::Object kept = ownKeptKeys(scene, defaults, "");
    for (const FileSection& section : allSections()) {
        if (auto value = section.key.write ? section.key.write(scene, defaults) : std::nullopt) {
            members.emplace_back(section.key.name, std::move(*value));
        }
    }
    appendKept(members, kept);
    return jsonDocument(members);
}

std::string basePathFrom(const Scene& scene, const fs::path& file) {
    std::error_code error;
    for (const Scene* base = scene.base.get(); base; base = base->base.get()) {
        if (fs::equivalent(base->file, file, error)) {
            return {};  // The scene replaces a file that it builds on, so it must hold all of it.
        }
    }
    const fs::path folder = fs::absolute(file, error).parent_path();
    if (fs::equivalent(folder, fs::absolute(scene.file, error).parent_path(), error)) {
        return scene.basePath;
    }
    const std::u8string path =
        fs::proximate(fs::absolute(scene.base->file, error), folder, error).generic_u8string();
    return {path.begin(), path.end()};
}

/// Spells the path of each mesh from `first` on so that it is found from the file's folder.
void respellMeshes(Scene& scene, std::size_t first, const fs::path& file) {
    std::error_code error;
    const fs::path folder = fs::absolute(file, error).parent_path();
    for (PlacedMesh& mesh : std::span(scene.setup.map.meshes).subspan(first)) {
        std::u8string spelt(mesh.file.begin(), mesh.file.end());
        std::ranges::replace(spelt, u8'\\', u8'/');
        const fs::path source =
            mesh.geometry ? mesh.geometry->source
                          : fs::absolute(scene.file.parent_path() / spelt, error).lexically_normal();
        // An absolute path would hold on one machine only.
        if (fs::path(spelt).is_absolute() || (folder / spelt).lexically_normal() != source) {
            spelt = fs::proximate(source, folder, error).generic_u8string();
            mesh.file = error ? mesh.file : std::string(spelt.begin(), spelt.end());
        }
    }
}

}  // namespace

std::string sceneText(const Scene& scene) {
    return textOf(scene, addsToBase(scene) ? scene.basePath : "");
}

std::string sceneTextFor(const Scene& scene, const fs::path& file) {
    const std::string basePath = addsToBase(scene) ? basePathFrom(scene, file) : "";
    if (scene.setup.map.meshes.empty()) {
        return textOf(scene, basePath);
    }
    Scene moved = scene;
    respellMeshes(moved, basePath.empty() ? 0 : scene.base->setup.map.meshes.size(), file);
    return textOf(moved, basePath);
}

Result<> saveScene(const Scene& scene, const fs::path& file) {
    return replaceFile(file, sceneTextFor(scene, file));
}

}  // namespace backlot
