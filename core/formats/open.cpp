#include "core/formats/open.h"

#include "core/formats/mesh/mesh_import.h"
#include "core/formats/opendrive/opendrive.h"
#include "core/formats/osm/osm_import.h"
#include "core/formats/sumo/sumo_import.h"
#include "core/replay/recording/recording.h"
#include "core/scene/files.h"
#include "core/scene/scene_file.h"
#include "core/scene/suggest.h"
#include "core/scene/text_encoding.h"

#include <array>

namespace backlot {
namespace {

namespace fs = std::filesystem;

struct Importer {
    std::string_view extension;
    Result<ImportedMap> (*import)(const fs::path&, const ImportOptions&, Progress&);
};

Result<ImportedMap> importMesh(const fs::path& file, const ImportOptions& /*options*/, Progress& progress) {
    ImportedMap imported;
    return readMesh(file, progress, imported.warnings).map([&](std::shared_ptr<const MeshGeometry> geometry) {
        imported.map.meshes.push_back(
            {.id = file.stem().string(), .file = file.filename().string(), .geometry = std::move(geometry)});
        return std::move(imported);
    });
}

constexpr std::array kImporters = {
    Importer{".osm", importOsm},        Importer{".osm.gz", importOsm},
    Importer{".osm.bz2", importOsm},    Importer{".osm.pbf", importOsm},
    Importer{".xodr", importOpenDrive}, Importer{".xodr.gz", importOpenDrive},
    Importer{".net.xml", importSumo},   Importer{".net.xml.gz", importSumo},
    Importer{".glb", importMesh},       Importer{".gltf", importMesh},
    Importer{".obj", importMesh},       Importer{".fbx", importMesh},
    Importer{".png", importMesh},
};

Result<Scene> importMap(const fs::path& file, const ImportOptions& options, Progress& progress) {
    if (const Result<> readable = checkReadable(file); !readable) {
        return failure(readable.error());
    }
    const auto* importer =
        std::ranges::find_if(kImporters, [&](const Importer& one) { return hasEnding(file, one.extension); });
    if (importer == kImporters.end()) {
        return failure(
            Error{file.string(),
                  {},
                  "unknown kind of file: its name must end in " + listOfChoices(openableExtensions())});
    }
    Scene scene = sceneOf({});
    scene.file = file;
    Result<ImportedMap> imported = importer->import(file, options, progress);
    if (!imported) {
        return failure(locate(scene, imported.error()));
    }
    scene.setup.map = std::move(imported->map);
    for (const Error& warning : imported->warnings) {
        scene.warnings.push_back(locate(scene, warning));
    }
    return scene;
}

Result<Scene> openWith(const std::function<Result<Scene>(const ImportFunction&)>& read, const fs::path& file,
                       const ImportOptions& options, Progress& progress) {
    bool imported = false;
    const auto import = [&](const fs::path& map) {
        imported = imported || lowerCase(map.filename().string()).find(".osm") != std::string::npos;
        return importMap(map, options, progress);
    };
    progress.report("Reading the file", 0);
    Result<Scene> scene = read(import);
    for (const Error& error : scene ? loadMeshes(*scene, progress) : std::vector<Error>()) {
        if (!options.keepBrokenMeshes) {
            return failure(error);
        }
        scene->warnings.push_back(error);
    }
    if (scene && options.driveOn) {
        scene->setup.map.driveOn = *options.driveOn;
    }
    if (scene && !imported && (options.crop || options.serviceRoads)) {
        scene->warnings.push_back(
            {file.string(),
             {},
             "cropping and service roads have no effect, because this scene imports no OpenStreetMap file"});
    }
    return scene;
}

}  // namespace

Result<Scene> openFile(const fs::path& file, const ImportOptions& options, Progress& progress) {
    const auto read = [&](const ImportFunction& import) {
        return isSceneFile(file) ? loadScene(file, import) : import(file);
    };
    if (isRecordingFile(file)) {
        return Recording::open(file).map([](const std::shared_ptr<const Recording>& recording) {
            Scene scene = recording->scene();
            std::ranges::copy(recording->commands(), std::back_inserter(scene.setup.script));
            return scene;
        });
    }
    return openWith(read, file, options, progress);
}

Result<Scene> openText(std::string_view text, const fs::path& file, const ImportOptions& options,
                       Progress& progress) {
    return openWith([&](const ImportFunction& import) { return readScene(text, file, import); }, file,
                    options, progress);
}

std::vector<std::string> openableExtensions() {
    std::vector<std::string> extensions{std::string(kSceneExtension), std::string(kRecordingExtension)};
    for (const Importer& importer : kImporters) {
        extensions.emplace_back(importer.extension);
    }
    return extensions;
}

std::vector<std::string> roadMapExtensions() {
    std::vector<std::string> extensions;
    for (const Importer& importer : kImporters) {
        if (importer.import != importMesh) {
            extensions.emplace_back(importer.extension);
        }
    }
    return extensions;
}

}  // namespace backlot
