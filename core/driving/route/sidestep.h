#pragma once

#include "core/driving/drive_context.h"

// What changing lanes, overtaking and keeping to the kerb have in common.

namespace backlot {

/// Metres of road over which a vehicle can move so far sideways: with ease, and at the very least.
float easyShiftLength(const DriveContext& ctx, float lateral, float speed);
float leastShiftLength(const DriveContext& ctx, float lateral, float speed);

/// The share of a move after which it is clear of the lane that it leaves. A long body lags more.
float clearShareOf(const VehicleType& type);

/// Metres after a move until its tail has followed.
float settlingOf(const VehicleType& type);

/// Metres that it needs ahead of its nose to pull out round something.
float roomToPullOut(const DriveContext& ctx);

/// A move that starts here and now.
Shift shiftBetween(const DriveContext& ctx, float from, float to, float length);

/// Whether its lane bends by no more than a radius for so many metres ahead.
bool isStraightEnough(const DriveContext& ctx, double metres, double radius);

/// Visits the nearest vehicle before a place on each way that leads there, with the metres from its nose.
void forEachBehind(const DriveContext& ctx, LaneIndex lane, double along,
                   const std::function<void(const Occupant&, float gap)>& visit);

Indicator indicatorTowards(float leftwards);

/// Moves the vehicle over to its lane's outer side while its tasks ask for that, and back afterwards.
void edgeOver(DriveContext& ctx);

/// Reserves the road for each plan. Two that were made for one road did not know of each other, so the
/// later must be made again. Returns the roads.
std::vector<std::int32_t> beginSidesteps(const Map& map, Fleet fleet, std::span<const SidestepPlan> plans,
                                         EventSink& events);

}  // namespace backlot
