#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// Metres by which a vehicle may pass its goal and still count as there.
inline constexpr double kGoalSlack = 1;

/// What a search has to make do without.
struct Restrictions {
    std::int32_t blockedRoad = -1;
    bool keepsLane = false;  ///< Until its next turn.
};

/// A place to stand on the roads, and the time to get there.
struct Goal {
    LaneSpot spot;  ///< Of the front axle.
    double seconds = 0;
};

/// Adds lanes at random until the route reaches a distance driven of `until`, fills its window, or ends.
/// Drivers prefer going straight on, main roads, and roads with no queue on them or beyond.
void wanderOn(DriveContext& ctx, double until);

/// Fills the window with the quickest way from its last lane to the goal, as far as the first change of
/// lanes. False if there is no way.
bool planTo(DriveContext& ctx, const LaneSpot& goal, const Restrictions& restrictions);

/// How many lanes at the start of the window it is on, holds a lease for, or could not stop short of.
std::uint32_t committedLanes(const DriveContext& ctx);

/// The lanes nearest to a place and those about as near, nearest first; none if the map has no road near it.
std::vector<LaneSpot> roadsNear(const Map& map, const Place& place);

/// The best of those spots that can be reached along a route, which ends in a road's lane.
std::optional<Goal> chooseGoal(const DriveContext& ctx, const Route& route, std::span<const LaneSpot> spots,
                               const Restrictions& restrictions);

}  // namespace backlot
