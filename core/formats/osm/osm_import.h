#pragma once

#include "core/formats/open.h"

namespace backlot {

inline constexpr const char* kOsmCredit = "© OpenStreetMap contributors";

/// Imports the roads and buildings of a .osm, .osm.gz, .osm.bz2 or .osm.pbf file. The same file and options
/// always give the same map.
Result<ImportedMap> importOsm(const std::filesystem::path& file, const ImportOptions& options,
                              Progress& progress);

}  // namespace backlot
