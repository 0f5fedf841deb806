#pragma once

#include "core/base/maths.h"

#include <span>
#include <vector>

namespace backlot::roads {

// Metres by which a road may stray from its line: one that was traced from a picture, and one that was
// surveyed.
inline constexpr double kSketchTolerance = 0.15;
inline constexpr double kSurveyTolerance = 0.025;

/// The few points between a line's ends that a road with rounded corners needs to follow it.
std::vector<Place> viaPointsOf(std::span<const Vec3> line, double tolerance);

}  // namespace backlot::roads
