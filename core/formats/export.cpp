#include "core/formats/export.h"

#include "core/formats/engine/writers.h"
#include "core/formats/opendrive/opendrive.h"
#include "core/scene/files.h"
#include "core/scene/suggest.h"

namespace backlot {
namespace {

struct Exporter {
    ExportFormat format;
    Result<std::string> (*write)(const ExportJob&);
};

Result<std::string> writeOpenDrive(const ExportJob& job) {
    const Map& map = job.assets.map;
    if (map.lanes.empty()) {
        return failure({}, "the map has no roads");
    }
    const auto count = [&](const auto& items, std::string_view what, std::string_view kind) {
        std::ranges::for_each(items, [&](const auto& item) { job.omissions.add(what, kind, item.id); });
    };
    count(map.authored.buildings, "buildings left out", "building");
    count(map.authored.walls, "walls left out", "wall");
    count(map.authored.props, "props left out", "prop");
    count(map.authored.meshes, "meshes left out", "mesh");
    count(map.authored.speedZones, "speed zones left out", "zone");
    return openDriveText(map, job.name);
}

// An ending comes before any shorter one that it ends in.
constexpr std::array kExporters{
    Exporter{{".glb", "Level, as glTF"}, writeLevelGlb},
    Exporter{{".navmesh", "Navmesh, for Detour", false, true}, writeDetourNavMesh},
    Exporter{{".navmesh.json", "Navmesh, as polygons in JSON", true, true}, writeNavMeshJson},
    Exporter{{".navmesh.obj", "Navmesh, as OBJ", true, true}, writeNavMeshObj},
    Exporter{{".obj", "Level, as OBJ", true}, writeLevelObj},
    Exporter{{".lanes.json", "Lanes, signals and spawns", true}, writeLanesJson},
    Exporter{{".xodr", "Roads, as OpenDRIVE"}, writeOpenDrive},
};

Result<> checkTarget(const Assets& assets, const std::filesystem::path& file) {
    std::error_code ignored;
    for (const PlacedMesh& mesh : assets.map.authored.meshes) {
        if (mesh.geometry && std::filesystem::equivalent(mesh.geometry->source, file, ignored)) {
            return failure({}, "is a mesh of this scene, and is not written over");
        }
    }
    return {};
}

}  // namespace

std::vector<ExportFormat> exportFormats() {
    std::vector<ExportFormat> formats;
    std::ranges::transform(kExporters, std::back_inserter(formats), &Exporter::format);
    return formats;
}

Result<std::vector<Error>> exportFile(const Assets& assets, const std::filesystem::path& file,
                                      const ExportOptions& options, const Workers& workers,
                                      Progress& progress) {
    const auto* exporter = std::ranges::find_if(
        kExporters, [&](const Exporter& one) { return hasEnding(file, one.format.ending); });
    if (exporter == kExporters.end()) {
        std::vector<std::string> endings;
        std::ranges::for_each(kExporters,
                              [&](const Exporter& one) { endings.emplace_back(one.format.ending); });
        return failure(
            Error{file.string(), {}, "unknown kind of file: its name must end in " + listOfChoices(endings)});
    }
    Omissions omissions;
    const std::string name = file.filename().string();
    const ExportJob job{assets, name.substr(0, name.find('.')), options, workers, progress, omissions};
    progress.report("Exporting", 0);
    return checkTarget(assets, file)
        .and_then([&] { return exporter->write(job); })
        .and_then([&](const std::string& bytes) {
            return progress.cancelled() ? failure({}, kCancelled) : replaceFile(file, bytes);
        })
        .map([&] { return omissions.warnings(file.string()); })
        .map_error([&](const Error& error) {
            return Error{file.string(), error.place, error.cause};
        });
}

}  // namespace backlot
