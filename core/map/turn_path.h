#pragma once

#include "core/base/maths.h"

#include <span>
#include <vector>

namespace backlot {

/// Where a path starts or ends, and its direction there.
struct PathEnd {
    Vec3 at;
    Vec2 direction;
};

/// A smooth path through a junction. It goes directly unless that strays from the `guide`, points on the
/// roads that it follows; then it keeps to those.
std::vector<Vec3> turnPath(const PathEnd& start, const PathEnd& end, std::span<const Vec3> guide);

/// A smooth path along a guide, which is not empty.
std::vector<Vec3> guidedPath(const PathEnd& start, const PathEnd& end, std::span<const Vec3> guide);

/// Whether some point of the guide lies further than so many metres from the path.
bool straysFrom(const std::vector<Vec3>& path, std::span<const Vec3> guide, double metres);

/// A loop round the bulb of a dead end, back to a lane that runs the other way. It follows the road's slope
/// as far as `node`.
std::vector<Vec3> turnaroundPath(const PathEnd& start, const PathEnd& end, Vec3 node);

/// Metres from where the loop begins to its centre, for lanes that far from the middle of their road.
double turnaroundReach(double laneOffset);

}  // namespace backlot
