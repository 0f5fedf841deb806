#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

struct ChangeWish {
    LaneIndex lane = kNoLane;  ///< Beside its own.
    Because because;
    bool needed = false;    ///< It takes a smaller gap, and a tighter bend.
    double by = kInfinity;  ///< The reading by which it must be done.
};

/// Metres of road that a change takes from a standstill.
float shortestChangeOf(const DriveContext& ctx);

/// Makes the plan for a change of lanes that starts now, or says what prevents it.
Because planChange(DriveContext& ctx, const ChangeWish& wish);

/// The lane beside its own in which it would get further, or to which it should go back, if there is one.
/// `wantedSpeed` is that of a clear road.
std::optional<ChangeWish> betterLane(const DriveContext& ctx, float wantedSpeed);

}  // namespace backlot
