#pragma once

#include "core/schema/snapshot.h"
#include "core/world/assets.h"
#include "core/world/world.h"

// What the driving view and the viewport show of a manoeuvre or a tactic.

namespace backlot {

/// Null unless the vehicle is carrying one out just now.
const Mission* runningMission(const World& world, const Vehicle& vehicle);

/// Its quarry and its goal, and under the name of each state that was weighed, the reason for it or against
/// it.
Snapshot inspectMission(const Mission& mission, const Vehicle& vehicle);

/// The line of its centre on what is left of a course that it parks along; empty if it has none.
std::vector<Vec3> courseAhead(const Assets& assets, const World& world, const Vehicle& vehicle);

}  // namespace backlot
