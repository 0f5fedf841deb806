#pragma once

#include "core/map/junction_layout.h"
#include "core/map/map.h"

namespace backlot {

/// A way through a junction from one arm to another, before it is shared out among lanes.
struct Movement {
    std::size_t fromArm = 0;
    std::size_t toArm = 0;
    double angle = 0;  ///< Radians that it turns, positive to the left.
    TurnDirection direction = TurnDirection::Straight;
    std::vector<RoadEnd> through;  ///< The inner roads that it follows, each by the end at which it enters.
};

inline RoadEnd endOf(const Arm& arm) {
    return {arm.road, arm.atRoadEnd};
}

/// The direction in which an arm leaves its junction.
inline Vec2 directionOf(const Map& map, const Arm& arm) {
    const RoadShape& shape = map.roads[arm.road];
    return awayFrom(shape, endOf(arm), trimAt(shape, endOf(arm)));
}

/// The turn that crosses oncoming traffic.
inline TurnDirection farTurn(DrivingSide side) {
    return side == DrivingSide::Right ? TurnDirection::Left : TurnDirection::Right;
}

/// Every movement that the roads' directions and the bans allow. Each arm has at most one straight on.
std::vector<Movement> findMovements(const RoadNetwork& network, const Map& map, const Junction& junction);

/// Points along the roads that a movement follows, clear of the corners between them.
std::vector<Vec3> guideFor(const Map& map, const Junction& junction, const Movement& movement,
                           const Lane& from, const Lane& to);

}  // namespace backlot
