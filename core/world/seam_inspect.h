#pragma once

#include "core/world/inspect.h"

namespace backlot {

/// The value of each field that a vehicle's tier does not simulate.
inline const std::string kNotSimulated = "not simulated";

/// Of the world: the focus, the counts and the budgets.
Snapshot inspectTiers(const World& world);

Snapshot inspectLod(const Assets& assets, const World& world, const Vehicle& vehicle);

/// `body` is null outside the real tier.
Snapshot inspectBody(const World& world, const Body* body);

/// Adds body, boundary_failure, integration_summary, pending_intent and pre_render.
void addSeamSnapshots(const World& world, const Vehicle& vehicle, std::vector<Snapshot>& snapshots);

}  // namespace backlot
