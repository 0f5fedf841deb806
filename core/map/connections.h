#pragma once

#include "core/map/movements.h"

// What a node's authored connections say of the movements through its junction.

namespace backlot {

/// Follows them from node to node of a movement. Empty if they lead nowhere, or say nothing.
std::vector<LanePair> authoredLanes(const Map& map, const Junction& junction, const Movement& movement);

/// Points on the way from one lane to the other; empty if none are given.
std::span<const Vec3> authoredPath(const Map& map, const Junction& junction, const Lane& from,
                                   const Lane& to);

/// Whether they lead from an arm back onto it, as round a small roundabout.
bool hasAuthoredUTurn(const Map& map, const Junction& junction, const Arm& arm);

}  // namespace backlot
