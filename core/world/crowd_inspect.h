#pragma once

#include "core/schema/snapshot.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// The snapshots of a unit or a crowd, apart from its pose; none if it does not exist at this frame.
std::vector<Snapshot> inspectCrowdEntity(const Assets& assets, const World& world, EntityId entity);

/// What a unit or a crowd is doing and why.
Because crowdReason(const Assets& assets, const World& world, EntityId entity);

/// The mean position of a crowd's units; none if it has no units.
std::optional<Vec3> crowdCentre(const World& world, EntityId crowd);

}  // namespace backlot
