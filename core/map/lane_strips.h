#pragma once

#include "core/base/box_grid.h"
#include "core/map/lane.h"

#include <span>

namespace backlot {

/// A nearly straight piece of a lane.
struct Strip {
    LaneIndex lane = kNoLane;
    float from = 0;  ///< m along the lane
    float to = 0;
    float curvature = 0;  ///< Radians a metre.
    Vec3 start{0};
    Vec3 end{0};
};

/// A point on a lane.
struct LaneSpot {
    LaneIndex lane = kNoLane;
    double distance = 0;  ///< m along it
    double away = 0;      ///< m from the place that was asked about
};

/// Finds the lanes near a place.
class LaneStrips {
public:
    LaneStrips() = default;
    explicit LaneStrips(std::span<const Lane> lanes);

    const std::vector<Strip>& all() const { return strips_; }
    /// Indices into all(), of the strips whose lanes may reach into the bounds.
    std::vector<std::uint32_t> near(const Bounds& bounds) const { return grid_.near(bounds); }

    /// The nearest point of each lane within `reach` metres, nearest first. With a height, only on that
    /// floor.
    std::vector<LaneSpot> spotsNear(const Place& place, double reach) const;

    /// Whether a point lies on one of these lanes, or within `margin` metres of its edge.
    bool covers(std::span<const Lane> lanes, Vec3 point, double margin) const;

private:
    std::vector<Strip> strips_;
    BoxGrid grid_{32};
};

}  // namespace backlot
