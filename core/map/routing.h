#pragma once

#include "core/map/map.h"

namespace backlot {

struct RouteRules {
    SizeClass size = SizeClass::Car;
    std::span<const std::int32_t> closedRoads;  ///< In order.
    std::int32_t blockedRoad = -1;              ///< One more, which only this driver knows of.
    bool mayChangeAtOnce = false;               ///< On the lane that it starts from.
};

/// The quickest ways on from the end of one lane. Direction and bans are part of the lane graph.
class RouteSearch {
public:
    /// Searches until every goal is reached, or nothing more can be.
    RouteSearch(const Map& map, LaneIndex from, const RouteRules& rules, std::span<const LaneIndex> goals);

    /// Seconds at the speed limits to the start of a goal; infinite if there is no way.
    double secondsTo(LaneIndex goal) const { return seconds_[goal]; }

    /// The lanes after `from`, up to and including the goal; empty if there is no way. A road's lane that
    /// follows another is reached by changing lanes.
    std::vector<LaneIndex> lanesTo(LaneIndex goal) const;

private:
    const Map& map_;
    LaneIndex from_;
    std::vector<double> seconds_;
    std::vector<LaneIndex> cameFrom_;  ///< kNoLane for those that follow `from`, or a lane beside it.
};

}  // namespace backlot
