#include "core/map/routing.h"

#include "core/map/abreast.h"

#include <queue>

namespace backlot {
namespace {

/// What a driver would pay to avoid a change of lanes: more where there is little room for it.
double secondsToChange(const Lane& lane) {
    return 3 + 200 / lane.length;
}

}  // namespace

RouteSearch::RouteSearch(const Map& map, LaneIndex from, const RouteRules& rules,
                         std::span<const LaneIndex> goals)
    : map_(map), from_(from), seconds_(map.lanes.size(), kInfinity), cameFrom_(map.lanes.size(), kNoLane) {
    constexpr double kTurnSeconds = 4;      // for slowing and giving way
    constexpr double kSqueezeSeconds = 30;  // for waiting until other lanes are free
    using Arrival = std::pair<double, LaneIndex>;
    std::priority_queue<Arrival, std::vector<Arrival>, std::greater<>> open;
    const auto arrive = [&](LaneIndex next, LaneIndex index, double seconds) {
        const Lane& lane = map.lanes[next];
        const double arrival = seconds + (lane.fits.has(rules.size) ? 0 : kSqueezeSeconds);
        const bool closed = !lane.isTurn() && (lane.road == rules.blockedRoad ||
                                               std::ranges::binary_search(rules.closedRoads, lane.road));
        if (lane.passes.has(rules.size) && arrival < seconds_[next] && !closed) {
            seconds_[next] = arrival;
            cameFrom_[next] = index;
            open.emplace(arrival, next);
        }
    };
    const auto leave = [&](const Lane& lane, LaneIndex index, double seconds) {
        for (LaneIndex next = lane.firstNext; next < lane.firstNext + lane.nextCount; ++next) {
            arrive(next, index, seconds);
        }
    };

    const Lane& first = map.lanes[from];
    for (LaneIndex lane = from - first.fromKerb; lane < from - first.fromKerb + first.abreast; ++lane) {
        if (lane == from || rules.mayChangeAtOnce) {
            leave(map.lanes[lane], kNoLane, std::abs(lane - from) * secondsToChange(first));
        }
    }
    for (auto missing = std::ssize(goals); missing > 0 && !open.empty();) {
        const auto [seconds, index] = open.top();
        open.pop();
        if (seconds != seconds_[index]) {
            continue;
        }
        missing -= std::ranges::count(goals, index);
        const Lane& lane = map.lanes[index];
        const double delay = lane.direction == TurnDirection::Straight ? 0 : kTurnSeconds;
        leave(lane, index, seconds + delay + lane.length / lane.speedLimit);
        for (const LaneIndex beside : {outerLane(map, index), innerLane(map, index)}) {
            if (beside != kNoLane && lane.length >= roomToChange(rules.size)) {
                arrive(beside, index, seconds + secondsToChange(lane));
            }
        }
    }
}

std::vector<LaneIndex> RouteSearch::lanesTo(LaneIndex goal) const {
    std::vector<LaneIndex> lanes;
    for (LaneIndex lane = goal; lane != kNoLane && seconds_[lane] < kInfinity; lane = cameFrom_[lane]) {
        lanes.push_back(lane);
    }
    if (!lanes.empty() && map_.lanes[lanes.back()].isTurn()) {
        for (LaneIndex lane = map_.lanes[lanes.back()].from; lane != from_; lane += lane < from_ ? 1 : -1) {
            lanes.push_back(lane);
        }
    }
    std::ranges::reverse(lanes);
    return lanes;
}

}  // namespace backlot
