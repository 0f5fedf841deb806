#pragma once

#include "core/peds/walking/street.h"

namespace backlot {

/// A path over the navmesh. If the goal is out of reach, it leads as near as it can.
Footpath wayOverNavMesh(Street& street, Vec3 from, const Place& goal);

/// For a goal nearby: the direct line, or else a point route round the vehicles that stand in the way, or
/// else a navmesh path. It is of no kind if none of them gets there.
Footpath wayToDoor(Street& street, Vec3 from, Vec3 goal);

/// Plans a path afresh if a wall stands between `from` and its next corner, as it may after a swerve or a
/// detour.
void goRoundWalls(Street& street, Vec3 from, Footpath& path);

/// Bends a path round the first standing vehicles in its next few metres. False if there is no way round.
bool goRoundVehicles(Street& street, Vec3 from, Footpath& path);

/// The same round the peds who stand at these points, if there is room.
void goRoundPeds(Street& street, Vec3 from, Footpath& path, std::span<const Vec2> others);

}  // namespace backlot
