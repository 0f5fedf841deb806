#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// A vehicle, a trailer, or a side of a wall, a building or a prop.
struct Hazard {
    Footprint body;
    EntityId id;       ///< Of the vehicle, or of a trailer's tractor.
    double speed = 0;  ///< m/s

    bool moves() const { return std::abs(speed) >= kStanding; }
};

/// Those on a vehicle's floor. Walls count within their own reach, since there are many.
std::vector<Hazard> hazardsNear(const DriveContext& ctx, double reach, double reachOfWalls);

/// Those that stand more than `over` metres above a surface at that height, each as a footprint with no
/// width.
std::vector<Footprint> wallsIn(const LevelNavMesh& level, const Workers& workers, const Bounds& bounds,
                               double height, double over = 0.2);

/// Whether no building or high wall stands between the vehicle and a point.
bool hasLineOfSight(const DriveContext& ctx, Vec3 to);

}  // namespace backlot
