#pragma once

#include "core/world/inspect.h"

namespace backlot {

std::vector<Snapshot> inspectJunction(const Assets& assets, const World& world, std::int32_t junction);

/// Words that follow its name.
std::string junctionStatus(const Assets& assets, const World& world, std::int32_t junction);

}  // namespace backlot
