#pragma once

#include "core/base/error.h"
#include "core/map/road_shape.h"

#include <array>
#include <cstdint>
#include <set>

namespace backlot {

struct RoadEnd {
    std::int32_t road = 0;
    bool atRoadEnd = false;  ///< The road's `to` end, not its `from`.

    RoadEnd opposite() const { return {road, !atRoadEnd}; }
    auto operator<=>(const RoadEnd&) const = default;
};

/// The authored roads with their ids resolved: which road ends meet at which node.
class RoadNetwork {
public:
    /// Refuses ids that are repeated or unknown, and numbers out of range. `map` must outlive the result.
    static Result<RoadNetwork> resolve(const AuthoredMap& map);

    const AuthoredMap& map() const { return *map_; }
    const Road& roadOf(RoadEnd end) const { return map_->roads[end.road]; }
    std::int32_t nodeAt(RoadEnd end) const { return roadNodes_[end.road][end.atRoadEnd ? 1 : 0]; }
    const std::vector<RoadEnd>& endsAt(std::int32_t node) const { return nodeEnds_[node]; }

    /// Lanes that arrive at the node by this end.
    int lanesIn(RoadEnd end) const { return end.atRoadEnd ? roadOf(end).forward : roadOf(end).backward; }
    int lanesOut(RoadEnd end) const { return lanesIn(end.opposite()); }

    /// Whether a vehicle that arrives by one end may leave by another end at the same node.
    bool allows(RoadEnd in, RoadEnd out) const;

    /// Whether traffic leaves or enters the map here: a node marked so, or a one-way road's loose end.
    bool isEdge(std::int32_t node) const;

private:
    const AuthoredMap* map_ = nullptr;
    std::vector<std::array<std::int32_t, 2>> roadNodes_;
    std::vector<std::vector<RoadEnd>> nodeEnds_;
    std::set<std::array<std::int32_t, 3>> bans_;  ///< From road, node, to road.
};

/// The section `distance` metres from one end of a road.
inline Section sectionFrom(const RoadShape& shape, RoadEnd end, double distance) {
    return shape.sectionAt(end.atRoadEnd ? shape.length() - distance : distance);
}

/// The direction that leads away from that end.
inline Vec2 awayFrom(const RoadShape& shape, RoadEnd end, double distance) {
    return sectionFrom(shape, end, distance).along * (end.atRoadEnd ? -1.0 : 1.0);
}

/// How much of the road the junction at that end takes, in m.
inline double trimAt(const RoadShape& shape, RoadEnd end) {
    return end.atRoadEnd ? shape.length() - shape.end : shape.start;
}

/// The middle of a lane, in lane widths to the left of the road's line.
inline double laneOffset(const RoadShape& shape, DrivingSide side, bool backward, double fromKerb) {
    const bool onTheRight = (side == DrivingSide::Right) != backward;
    return onTheRight ? shape.rightEdge + fromKerb + 0.5 : shape.leftEdge - fromKerb - 0.5;
}

}  // namespace backlot
