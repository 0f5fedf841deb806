#pragma once

#include "core/map/scenery.h"
#include "core/replay/recording/database.h"

namespace backlot::recording {

/// All of it but its source.
Bytes bytesOfMesh(const MeshGeometry& mesh);

/// Moves `in` past the mesh. None if it is damaged.
std::optional<MeshGeometry> takeMesh(std::span<const std::byte>& in);

}  // namespace backlot::recording
