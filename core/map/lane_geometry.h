#pragma once

#include "core/map/lane.h"

#include <span>

namespace backlot {

/// m/s² with which drivers plan to slow for bends and lower limits.
inline constexpr float kPlannedBraking = 2;
/// m/s² that drivers accept on a bend.
inline constexpr double kSidewaysComfort = 2.4;

/// A lane along `line`, with the speeds that its bends, its limit and the zones allow.
Lane laneAlong(const std::vector<Vec3>& line, double speedLimit, std::span<const SpeedZone> zones);

/// Radians that the lane turns for each metre, measured over `span` metres about a distance.
double curvatureAt(const Lane& lane, double distance, double span);

}  // namespace backlot
