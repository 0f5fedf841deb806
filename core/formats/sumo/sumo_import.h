#pragma once

#include "core/formats/open.h"

namespace backlot {

/// Reads a .net.xml file, which may be gzipped.
Result<ImportedMap> importSumo(const std::filesystem::path& file, const ImportOptions& options,
                               Progress& progress);

}  // namespace backlot
