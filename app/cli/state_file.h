#pragma once

#include "core/scene/scene.h"
#include "core/world/world.h"

namespace backlot::cli {

/// What a saved world belongs to. It holds indices into compiled assets, so no other run can take it up.
struct RunIdentity {
    Hash build = 0;
    Hash setup = 0;
};

RunIdentity identityOf(const Setup& setup);

Result<> saveState(const std::filesystem::path& file, const RunIdentity& identity, const World& world);
Result<World> loadState(const std::filesystem::path& file, const RunIdentity& identity);

}  // namespace backlot::cli
