#pragma once

#include "core/map/map.h"
#include "core/map/sweep.h"

// Which size of vehicle can drive which lane without striking one that no lease keeps apart from it.

namespace backlot {

/// Takes each size from the roads' lanes that are too narrow, too tightly bent or too short for it.
void fitRoadLanes(Map& map);

/// Metres from one road's surface to another's that a large vehicle needs to pass beneath it.
inline constexpr double kLowestBridge = 4.5;

/// Closes the lanes under lower bridges to large vehicles.
void fitUnderBridges(Map& map, const Workers& workers);

/// A vehicle of one size on `lane` could strike one of `otherSize` on `other`.
struct Clash {
    LaneIndex lane;
    SizeClass size;
    LaneIndex other;
    SizeClass otherSize;
    Vec2 at;
};

/// Adds the clashes of one turn's sweep with lanes that are not its junction's turns. Where a large vehicle
/// swings over the start of a lane that leaves the same junction, that is no clash. Returns all
/// that it swings over of the lanes that leave or enter that junction.
std::vector<BorrowedLane> findClashes(const Map& map, LaneIndex turn, SizeClass size, const Sweep& sweep,
                                      std::vector<Clash>& clashes);

/// The clashes between the lanes of different roads.
std::vector<Clash> findRoadClashes(const Map& map, const Workers& workers);

/// Ends each clash by keeping a size off one lane, warns where cars are kept off a road, and then sets
/// each lane's `roams`.
void settleClashes(Map& map, std::span<const Clash> clashes);

}  // namespace backlot
