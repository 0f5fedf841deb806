#pragma once

#include "core/map/level/paving.h"

// What the paving of roads and of junctions have in common.

namespace backlot {

/// A line along a road: so many lane widths and then metres to its left.
struct Rail {
    double lanes = 0;
    double metres = 0;
};

/// The outline of the band between two rails. On a tight bend it may cross itself.
Outline stripOutline(std::span<const Section> sections, Rail right, Rail left);

std::vector<Vec3> spineOf(std::span<const Section> sections);

/// Works out the bounds and the range of heights from the rest.
void measure(Paving& paving);

/// With corners added until no edge is longer than `longest`.
Region withShortEdges(Region region, double longest);

/// Corners lie at most this many metres apart on a slope, so that the surface follows the lanes.
inline constexpr double kSlopeStep = 3;

}  // namespace backlot
