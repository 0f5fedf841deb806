#pragma once

#include "core/base/named_enum.h"

namespace backlot {

NAMED_ENUM(AdapterKind, Bullet, Null)

/// The last three are on the vehicle's side of the seam; the scripted adapter makes the others.
NAMED_ENUM(SeamFault, None, Rejected, Blocked, Late, Careless, Misrouted, GarbledIntent, LostHandle,
           StaleRequest, GarbledRequest)

}  // namespace backlot
