#pragma once

#include "navmesh/tile.h"

#include <filesystem>
#include <optional>

// Baked tiles on disk, by the hash of their input. Programs may share a folder. A file that is missing,
// damaged or cannot be written costs only the time to bake again.

namespace backlot::nav {

std::optional<Tile> loadTile(const std::filesystem::path& folder, std::uint64_t hash);
void saveTile(const std::filesystem::path& folder, const Tile& tile);

}  // namespace backlot::nav
