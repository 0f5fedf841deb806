#pragma once

#include "core/driving/route/go_to.h"

// GoTo near a quarry. The vehicle is real meanwhile, keeps to no lane and asks nothing of junctions.

namespace backlot {

/// m/s by which it should outrun its quarry to make up so many metres; negative to drop back.
double closingSpeed(double metres, double most);

/// The most at which it keeps its distance behind its quarry on the road.
float speedToTrail(const GoTo& self, const DriveContext& ctx);

bool canTakeStation(const GoTo& self, const DriveContext& ctx);
/// A little more lenient, so that the two never take turns.
Because reasonToLeaveStation(const GoTo& self, const DriveContext& ctx);

/// Hands down a line and a speed. If its quarry is between it and its station, it goes round.
void keepStation(const GoTo& self, DriveContext& ctx);

/// The same quarry, with a track that runs straight from the vehicle to where the two will meet.
Quarry seenHeadOn(const Quarry& quarry, const Vehicle& vehicle);

}  // namespace backlot
