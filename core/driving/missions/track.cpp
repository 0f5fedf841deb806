#include "core/driving/missions/track.h"

#include "core/base/polygon.h"

namespace backlot {
namespace {

/// A lane that a vehicle with no route drives along, or beside, in the lane's own direction.
std::optional<LaneSpot> laneUnder(const Map& map, const Footprint& body) {
    constexpr double kReach = 5.5;    // m; it may be on the wrong side of the road
    constexpr double kAligned = 0.9;  // cosine
    for (const LaneSpot& spot : map.strips.spotsNear({Vec2(body.centre), body.centre.z}, kReach)) {
        if (const Lane& lane = map.lanes[spot.lane];
            (!lane.isTurn() || lane.direction == TurnDirection::Straight) &&
            glm::dot(lane.directionAt(spot.distance), body.forward) > kAligned) {
            return spot;
        }
    }
    return std::nullopt;
}

/// kNoLane where the road does not go straight on.
LaneIndex straightOnFrom(const Map& map, const Lane& lane) {
    const std::span<const Lane> next = map.after(lane);
    const auto straight = std::ranges::find(next, TurnDirection::Straight, &Lane::direction);
    if (next.size() == 1 && next[0].direction != TurnDirection::Back) {
        return lane.firstNext;
    }
    return straight != next.end() ? lane.firstNext + static_cast<LaneIndex>(straight - next.begin())
                                  : kNoLane;
}

}  // namespace

Track::Track(Vec3 through, Vec2 direction) : points_{through, through + Vec3(direction, 0)} {}

Track::Track(const Map& map, const Footprint& body, const Route& route, double readingOfCentre)
    : Track(body.centre, body.forward) {
    std::vector<LaneIndex> lanes(route.lanes.begin(), route.lanes.begin() + route.count);
    double along = readingOfCentre - route.laneStart;
    if (const std::optional<LaneSpot> spot = route.onRoad() ? std::nullopt : laneUnder(map, body)) {
        lanes = {spot->lane};
        along = spot->distance;
    }
    if (lanes.empty()) {
        return;
    }
    const Lane& own = map.lanes[lanes[0]];
    for (LaneIndex behind = own.isTurn() ? own.from : route.previous; behind != kNoLane;
         behind = map.lanes[behind].from) {
        lanes.insert(lanes.begin(), behind);
        along += map.lanes[behind].length;
    }
    layAlong(map, std::move(lanes), along);
    const TrackSpot centre = locate(Vec2(body.centre));
    start_ -= centre.along;
    aside_ = centre.aside;
}

void Track::layAlong(const Map& map, std::vector<LaneIndex> lanes, double along) {
    constexpr double kSpacing = 2;  // m
    constexpr int kBehind = 65;     // points
    constexpr int kAhead = 75;
    onRoad_ = true;
    spacing_ = kSpacing;
    start_ = -kBehind * kSpacing;
    points_.clear();
    std::size_t index = 0;
    for (int point = -kBehind; point <= kAhead; ++point) {
        while (along + point * kSpacing > map.lanes[lanes[index]].length && roadEnds_ == kInfinity) {
            const Lane& lane = map.lanes[lanes[index]];
            const LaneIndex next = index + 1 < lanes.size() ? lanes[index + 1] : straightOnFrom(map, lane);
            if (next == kNoLane) {
                roadEnds_ = lane.length - along;
            } else {
                along -= lane.length;
                lanes.resize(std::max(lanes.size(), ++index + 1), next);
            }
        }
        points_.push_back(map.lanes[lanes[index]].pointAt(along + point * kSpacing));
    }
}

TrackSpot Track::locate(Vec2 point) const {
    const auto nearest = std::ranges::min_element(
        points_, {}, [&](const Vec3& one) { return glm::dot(Vec2(one) - point, Vec2(one) - point); });
    double along = start_ + spacing_ * static_cast<double>(nearest - points_.begin());
    for (int round = 0; round < 2; ++round) {
        along += glm::dot(point - Vec2(linePointAt(along)), directionAt(along));
    }
    return {along, cross(directionAt(along), point - Vec2(linePointAt(along))) - aside_};
}

Vec3 Track::linePointAt(double along) const {
    const double steps = (along - start_) / spacing_;
    const double index = std::clamp(std::floor(steps), 0.0, static_cast<double>(points_.size() - 2));
    const auto first = static_cast<std::size_t>(index);
    return points_[first] + (points_[first + 1] - points_[first]) * (steps - index);
}

Vec3 Track::pointAt(TrackSpot spot) const {
    return linePointAt(spot.along) + Vec3(leftOf(directionAt(spot.along)) * (spot.aside + aside_), 0);
}

Vec2 Track::directionAt(double along) const {
    return unitOr(Vec2(linePointAt(along + spacing_) - linePointAt(along - spacing_)));
}

}  // namespace backlot
