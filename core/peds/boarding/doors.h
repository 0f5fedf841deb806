#pragma once

#include "core/peds/people.h"

// A door opens while someone keeps it open, and otherwise shuts by itself.

namespace backlot {

/// Makes the ped the door's holder, unless another is; then it is noted as waiting.
bool takeDoor(Door& door, EntityId ped, Frame now);

/// Asks whoever uses it to leave it open.
void askFor(Door& door, EntityId ped, Frame now);

/// Opens it, or keeps it open, for a moment more.
void keepOpen(Door& door, const DoorPlan& plan, EntityId ped, Frame now);

void letGoOfDoors(Cabin& cabin, EntityId ped);

/// Sends a climbing body back to where it belongs. Any other lets go of its door at once.
void backOff(PedState& state, Ped& ped);

/// Moves each door by a frame.
void swingDoors(const People& people, Cabin& cabin);

}  // namespace backlot
