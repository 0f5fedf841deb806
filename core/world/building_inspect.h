#pragma once

#include "core/world/inspect.h"

namespace backlot {

std::vector<Snapshot> inspectBuilding(const Assets& assets, const World& world, std::int32_t building);

/// Whether it stands, and why.
Because buildingReason(const World& world, std::int32_t building);

}  // namespace backlot
