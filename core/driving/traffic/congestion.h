#pragma once

#include "core/map/map.h"
#include "core/spatial/lane_occupancy.h"

// Wandering drivers shun jams from afar. Without that, a random walk fills the corners of a map until they
// lock.

namespace backlot {

/// Updates one frame's share of the lanes: each counts those who stand on it, and most of what the lanes
/// after it count.
void spreadCongestion(const Map& map, const LaneOccupancy& occupancy, Frame frame,
                      std::vector<float>& congestion);

/// From 1 for a road's lane with no queue on it or beyond, down towards 0.
inline float easeOf(std::span<const float> congestion, LaneIndex lane) {
    constexpr float kHalvedBy = 8;  // vehicles
    return lane < std::ssize(congestion) ? 1 / (1 + square(congestion[lane] / kHalvedBy)) : 1;
}

}  // namespace backlot
