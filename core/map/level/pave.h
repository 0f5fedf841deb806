#pragma once

#include "core/map/level/paving.h"

namespace backlot {

/// The stretch of a road that has lanes, in pieces that are short and nearly level.
std::vector<Paving> paveRoad(const RoadShape& shape, double pavement);

/// It has no carriageway if the junction covers no ground.
Paving paveJunction(const Map& map, const Junction& junction);

/// The cut across an arm where its lanes end, looking out of the junction.
struct Mouth {
    Vec3 left{0};  ///< On the kerbs.
    Vec3 right{0};
    Vec2 outward{1, 0};
    double pavement = 0;  ///< m
};

Mouth mouthOf(const Map& map, const Arm& arm);

}  // namespace backlot
