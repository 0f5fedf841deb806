#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

#include <filesystem>

namespace backlot {

struct ImportOptions {
    bool serviceRoads = false;
    std::optional<DrivingSide> driveOn;
    std::optional<Bounds> crop;  ///< Longitudes in x and latitudes in y, in degrees.
    /// A mesh whose file fails gives a warning and stays in the scene, empty, so that an editor can mend it.
    bool keepBrokenMeshes = false;
};

/// What an importer gives.
struct ImportedMap {
    AuthoredMap map;
    std::vector<Error> warnings;
};

/// Reads a scene with its bases, or imports a map, by the file's extension. Of a recording it gives the
/// scene, with the commands at the end of its script.
Result<Scene> openFile(const std::filesystem::path& file, const ImportOptions& options, Progress& progress);

/// As openFile, of a scene whose text has been read from `file`, or stands in for it.
Result<Scene> openText(std::string_view text, const std::filesystem::path& file, const ImportOptions& options,
                       Progress& progress);

/// Such as ".scene.json" and ".osm.pbf".
std::vector<std::string> openableExtensions();
/// Those of the formats that hold roads.
std::vector<std::string> roadMapExtensions();

}  // namespace backlot
