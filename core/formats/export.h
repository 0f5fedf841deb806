#pragma once

#include "core/base/workers.h"
#include "core/formats/engine/axes.h"
#include "core/world/assets.h"

namespace backlot {

struct ExportOptions {
    Engine engine = Engine::Backlot;
    NavProfile profile = NavProfile::Ped;
};

struct ExportFormat {
    std::string_view ending;
    std::string_view name;
    bool hasAxes = false;    ///< The engine changes what is written.
    bool isNavMesh = false;  ///< So does the profile.
};

std::vector<ExportFormat> exportFormats();

/// Writes the format that the file's name ends in, and returns warnings of what it left out. A failure leaves
/// an old file whole.
Result<std::vector<Error>> exportFile(const Assets& assets, const std::filesystem::path& file,
                                      const ExportOptions& options, const Workers& workers,
                                      Progress& progress);

}  // namespace backlot
