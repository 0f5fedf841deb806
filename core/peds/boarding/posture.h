#pragma once

#include "core/peds/people.h"

namespace backlot {

/// Of a body that is climbing.
Passage passageOf(const Layout& layout, const Posture& posture);

/// Metres between a body that climbs through a door and that door's entry point.
double toOutside(const Layout& layout, const Posture& posture);

/// Whether it needs its door open. Along an aisle, it soon does not.
bool isInDoorway(const Layout& layout, const Posture& posture);

/// Puts a body where its vehicle and its posture have it. One whose climb was broken off goes back by a
/// frame.
void carry(const People& people, Cabin& cabin, Ped& ped);

}  // namespace backlot
