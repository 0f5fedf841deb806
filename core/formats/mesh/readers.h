#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"
#include "core/map/scenery.h"

// Each fills in the vertices, the faces and the up axis. Neither names the file in its errors.

namespace backlot {

Result<MeshGeometry> readModel(const std::filesystem::path& file, const Progress& progress,
                               std::vector<Error>& warnings);

/// A pixel is 1 m wide, black is at 0 m and white at 100 m. The middle of the picture is the origin.
Result<MeshGeometry> readHeightmap(const std::filesystem::path& file, std::vector<Error>& warnings);

}  // namespace backlot
