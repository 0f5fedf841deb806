#pragma once

#include "core/formats/open.h"
#include "core/map/map.h"

namespace backlot {

/// Reads a .xodr file of version 1.4 to 1.7. `options.driveOn` is the rule of roads that state none.
Result<ImportedMap> importOpenDrive(const std::filesystem::path& file, const ImportOptions& options,
                                    Progress& progress);

/// The roads and junctions as OpenDRIVE 1.7. Each turn is a connecting road.
std::string openDriveText(const Map& map, const std::string& name);

}  // namespace backlot
