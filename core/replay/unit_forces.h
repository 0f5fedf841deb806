#pragma once

#include "core/world/simulation.h"

namespace backlot {

NAMED_ENUM(UnitTerm, Goal, UnitsAhead, UnitsBehind, Walls, Pressure, Congestion, Stride, SideStep, Cohesion)

/// What one term of the crowd's rules adds to a unit's velocity.
struct UnitForce {
    UnitTerm term = UnitTerm::Goal;
    Vec2 velocity{0};  ///< m/s
};

/// Steps a scratch copy of the world once for each term, switching them on in turn, so the parts add up to
/// the velocity that the unit makes for. Empty if there is no such unit.
std::vector<UnitForce> forcesOn(Simulation& simulation, const World& world, EntityId unit);

}  // namespace backlot
