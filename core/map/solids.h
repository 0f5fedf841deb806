#pragma once

#include "core/map/authored_map.h"

namespace backlot {

/// An upright prism that nothing passes through: a piece of a wall, or of a prop.
struct Solid {
    Outline outline;  ///< Convex and anticlockwise.
    double bottom = 0;
    double top = 0;
};

/// Length, width and height in metres.
Vec3 sizeOf(const Prop& prop);

/// The corners of a rectangle, anticlockwise.
Outline rectangleAt(Vec2 centre, Vec2 forward, double length, double width);

/// One for each straight piece. Pieces overlap at corners, and stop short at the line's two ends.
std::vector<Solid> solidsOf(const WallLine& wall);
/// None for a parking bay, which is only paint.
std::vector<Solid> solidsOf(const Prop& prop);

}  // namespace backlot
