#pragma once

#include "core/base/maths.h"

#include <vector>

namespace backlot {

/// Opens out every bend of a line that is tighter than `radius`, as a stiff rod would: a hairpin becomes a
/// teardrop. The line's ends stay, and a line with no such bend is returned as it is.
std::vector<Vec3> easeBends(std::vector<Vec3> line, double radius);

/// Points at even steps in plan along a line, from its first point to its last.
std::vector<Vec3> resampled(const std::vector<Vec3>& line, int pieces);

double planLength(const std::vector<Vec3>& line);

}  // namespace backlot
