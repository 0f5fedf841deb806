#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// The nearside is that on which traffic drives. Only a one-way street has a kerb on the other.
NAMED_ENUM(Kerb, None, Nearside, Offside)

/// 1 for a kerb on the drivers' left, and -1 on their right.
float sideOf(const Map& map, Kerb kerb);

/// The lane of the same road and direction that runs along that kerb.
LaneIndex laneAlong(const Map& map, LaneIndex lane, Kerb kerb);

/// Metres to the kerb of a vehicle's road from the end of it that is further out; none in a junction.
std::optional<double> gapToKerb(const Map& map, const Footprint& body, LaneIndex lane, double along,
                                Kerb kerb);

/// From a lane's line to where the vehicle stands at its edge.
float metresToKerb(const DriveContext& ctx, const Lane& lane);

/// Metres of road in which it can move over to a kerb, until its tail has followed.
double runToKerb(const DriveContext& ctx, float speed);

/// For each spot, the nearest places along that kerb that leave room to pull in, and a junction clear.
std::vector<LaneSpot> standsNear(const DriveContext& ctx, std::span<const LaneSpot> spots, Vec2 target,
                                 Kerb kerb);

/// Moves over to the kerb and indicates, once it is on the lane of its goal and near that.
void pullInAt(DriveContext& ctx, const LaneSpot& goal, Kerb kerb);

}  // namespace backlot
