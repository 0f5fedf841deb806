#pragma once

#include "core/base/named_enum.h"

namespace backlot {

/// Game is the physics of a program that embeds the simulation, or its recorded answers.
NAMED_ENUM(AdapterKind, Bullet, Null, Game)

/// The last three are on the vehicle's side of the seam; the scripted adapter makes the others.
NAMED_ENUM(SeamFault, None, Rejected, Blocked, Late, Careless, Misrouted, GarbledIntent, LostHandle,
           StaleRequest, GarbledRequest)

}  // namespace backlot
