#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/safe_speed.h"

namespace backlot {

/// What one pass along the route finds. Places are readings of the distance driven.
struct LookAhead {
    SpeedCap cap;    ///< From limits and bends alone.
    double end = 0;  ///< Of the window.
    double goal = kInfinity;
    double line = kInfinity;         ///< Of the first turn that it may not yet enter.
    std::uint32_t linePosition = 0;  ///< Of that turn in the window.
    Indicator indicator = Indicator::Off;
};

/// `ownSpeed` is the most that the driver wants; `goal` may name no lane.
LookAhead lookAhead(const DriveContext& ctx, float ownSpeed, const LaneSpot& goal);

}  // namespace backlot
