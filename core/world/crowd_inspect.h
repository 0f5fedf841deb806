#pragma once

#include "core/schema/snapshot.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// The snapshots of a unit or a crowd, apart from its pose; none if it does not exist at this frame.
std::vector<Snapshot> inspectCrowdEntity(const Assets& assets, const World& world, EntityId entity);

/// What a unit or a crowd is doing and why.
Because crowdReason(const Assets& assets, const World& world, EntityId entity);

/// The mean position of a crowd's units. One that awaits a wave or was defeated is at its home, so that it
/// can still be inspected; any other with no units is nowhere.
std::optional<Vec3> crowdCentre(const World& world, EntityId crowd);

}  // namespace backlot
