#pragma once

#include "core/driving/avoidance/vicinity.h"

namespace backlot {

/// One direction that a driver off the lanes could take.
struct SteeringChoice {
    Vec2 direction{1, 0};
    Probe probe;
    double score = 0;
};

/// Metres that a driver at that speed looks ahead, if it has `reach` metres to go.
double lookOf(const Vehicle& vehicle, float reach);

/// A fan of directions about the one to the point, best first. A clear run counts most, then staying near
/// that direction, then staying on the road if the point is on it, then leaving the wheel as it is.
std::vector<SteeringChoice> scoreDirections(const Vicinity& vicinity, Vec2 point, double look);

}  // namespace backlot
