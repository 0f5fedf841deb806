#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"

namespace backlot {

/// The route owner's state StopForJunction.
Step stopForJunction(RouteOwner& self, DriveContext& ctx);

/// RevEngine and Burnout: it stands at the line with the throttle against the handbrake.
Step showOff(RouteOwner& self, DriveContext& ctx);

}  // namespace backlot
