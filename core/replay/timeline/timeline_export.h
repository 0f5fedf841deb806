#pragma once

#include "core/replay/run.h"

#include <filesystem>

namespace backlot {

/// Writes the tracks and marks of some entities: as CSV, or if the name ends in ".json" as a Chrome trace.
Result<> exportTimeline(const Run& run, std::span<const EntityId> entities,
                        const std::filesystem::path& file);

}  // namespace backlot
