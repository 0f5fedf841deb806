#pragma once

#include "core/driving/drive_context.h"

// Overtaking: within the lane if there is room, and else over the centre line. The vehicle reserves the
// oncoming lane, and a place to pull back in, so that it is safe whatever the others do meanwhile.

namespace backlot {

struct PassWish {
    const Occupant& leader;  ///< On its own lane.
    float speed;             ///< That it would drive on a clear road.
    double by = kInfinity;   ///< The reading by which it must be back in.
    float waited = 0;        ///< Seconds behind the leader. After a while, oncoming traffic lets it go.
};

/// Whether it would overtake this one where it stands.
bool isPassable(const DriveContext& ctx, const Occupant& occupant, float waited);

/// Makes the plan for a pass that starts now, or says what prevents it.
Because planPass(DriveContext& ctx, const PassWish& wish);

/// Pulls back in as soon as it is past.
void finishPass(DriveContext& ctx);

}  // namespace backlot
