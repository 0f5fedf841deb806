#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// The nearest vehicle ahead on a route.
struct Leader {
    const Occupant* occupant = nullptr;  ///< Null if there is none.
    double laneStart = 0;  ///< The follower's distance driven at the start of the occupant's lane.

    double tail() const { return laneStart + occupant->tail; }
};

/// The first on a lane whose nose is at or beyond a distance along it, the vehicle itself aside; or null.
inline const Occupant* firstBeyond(const DriveContext& ctx, LaneIndex lane, double along) {
    for (const Occupant& occupant : ctx.around.occupancy.on(lane)) {
        if (occupant.nose >= static_cast<float>(along) && occupant.slot != ctx.slot) {
            return &occupant;
        }
    }
    return nullptr;
}

/// Looks between two readings of the distance driven. A vehicle that turns off counts until it is clear.
Leader findLeader(const DriveContext& ctx, double from, double until);

}  // namespace backlot
