#include "core/map/lane_strips.h"

#include "core/map/lane_geometry.h"

namespace backlot {
namespace {

constexpr double kLongestStrip = 64;  // m
constexpr double kMostBow = 0.04;     // m between a strip and its lane
constexpr double kMostRise = 0.5;     // m along a strip, so that its middle tells its floor
constexpr double kLaneReach = 3;      // m either side of a lane's line

double stripEnd(const Lane& lane, double from) {
    for (double length = std::min(kLongestStrip, lane.length - from);; length /= 2) {
        const Vec3 start = lane.pointAt(from);
        const Vec3 end = lane.pointAt(from + length);
        const auto bowsAt = [&](double share) {
            return glm::distance(lane.pointAt(from + length * share), start + (end - start) * share) >
                   kMostBow;
        };
        if (length < 2 ||
            (std::abs(end.z - start.z) <= kMostRise && !bowsAt(0.25) && !bowsAt(0.5) && !bowsAt(0.75))) {
            return from + length;
        }
    }
}

}  // namespace

LaneStrips::LaneStrips(std::span<const Lane> lanes) {
    constexpr double kBendSpan = 6;  // m
    for (LaneIndex index = 0; index < std::ssize(lanes); ++index) {
        const Lane& lane = lanes[index];
        for (double from = 0; from < lane.length - 1e-3;) {
            const double to = stripEnd(lane, from);
            const Strip strip{index,
                              static_cast<float>(from),
                              static_cast<float>(to),
                              static_cast<float>(curvatureAt(lane, (from + to) / 2, kBendSpan)),
                              lane.pointAt(from),
                              lane.pointAt(to)};
            Bounds bounds;
            bounds.add(Vec2(strip.start));
            bounds.add(Vec2(strip.end));
            grid_.add(bounds.grown(kLaneReach), static_cast<std::uint32_t>(strips_.size()));
            strips_.push_back(strip);
            from = to;
        }
    }
}

std::vector<LaneSpot> LaneStrips::spotsNear(const Place& place, double reach) const {
    std::vector<LaneSpot> spots;
    for (const std::uint32_t index : near(Bounds{place.at, place.at}.grown(reach))) {
        const Strip& strip = strips_[index];
        const double share = nearestShare(Vec2(strip.start), Vec2(strip.end), place.at);
        const Vec3 nearest = strip.start + (strip.end - strip.start) * share;
        const LaneSpot spot{strip.lane, strip.from + (strip.to - strip.from) * share,
                            glm::distance(Vec2(nearest), place.at)};
        if (spot.away > reach || (place.z && std::abs(*place.z - nearest.z) >= kOtherFloor)) {
            continue;
        }
        // A lane's strips are consecutive.
        if (spots.empty() || spots.back().lane != spot.lane) {
            spots.push_back(spot);
        } else if (spot.away < spots.back().away) {
            spots.back() = spot;
        }
    }
    std::ranges::stable_sort(spots, {}, &LaneSpot::away);
    return spots;
}

bool LaneStrips::covers(std::span<const Lane> lanes, Vec3 point, double margin) const {
    return std::ranges::any_of(
        spotsNear({Vec2(point), point.z}, kLaneReach + margin),
        [&](const LaneSpot& spot) { return spot.away < lanes[spot.lane].width / 2 + margin; });
}

}  // namespace backlot
