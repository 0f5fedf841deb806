#pragma once

#include "core/base/maths.h"

#include <span>
#include <vector>

// Lines of points, measured in plan.

namespace backlot::roads {

using Line = std::vector<Vec3>;

/// Where a point lies beside a line.
struct Foot {
    double along = 0;  ///< m from the line's start
    double left = 0;   ///< m; negative on the right
    double distance = kInfinity;
};

Foot footOn(const Line& line, Vec2 point);
Vec3 pointAlong(const Line& line, double distance);
/// The part from one distance to a greater one.
Line partOf(const Line& line, double from, double to);
/// Moved `left` metres to its left.
Line shifted(const Line& line, double left);
/// With points added so that no step is longer than `most` metres, and with at least two steps.
Line subdivided(const Line& line, double most);

}  // namespace backlot::roads
