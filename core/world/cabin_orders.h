#pragma once

#include "core/peds/people.h"
#include "core/world/command.h"

namespace backlot {

/// Sets or clears what a command switches: locks, blocks, or a seat's being out of use.
void setSwitches(Cabin& cabin, const Command& command);

/// Carries out a command that concerns the seats or the doors of the vehicle in a slot.
void orderCabin(const People& people, std::uint32_t slot, const Command& command);

}  // namespace backlot
