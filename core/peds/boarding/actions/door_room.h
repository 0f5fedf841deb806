#pragma once

#include "core/peds/ped_context.h"

// Whether there is room beside a door of the vehicle that a ped's task concerns.

namespace backlot {

inline constexpr double kNeededClearance = 0.7;  // m beside the body, for a ped and its door

struct DoorRoom {
    double clearance = 0;  ///< m; it looks no further than a door can swing
    Because obstacle;      ///< Nothing if the door can be used.
};

/// Measured to the walls and the standing vehicles between the door's hinge and its entry point.
DoorRoom roomAt(PedContext& ctx, DoorPlace door);

/// A reason to leave a shut door shut for now: a vehicle is about to pass through its swing.
Because passingTraffic(PedContext& ctx, DoorPlace door);

/// Opens the door as far as it has room, or keeps it open.
void pullOpen(PedContext& ctx, DoorPlace door);

}  // namespace backlot
