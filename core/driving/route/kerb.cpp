#include "core/driving/route/kerb.h"

#include "core/driving/route/sidestep.h"
#include "core/map/abreast.h"

namespace backlot {

float metresToKerb(const DriveContext& ctx, const Lane& lane) {
    return (lane.width - static_cast<float>(ctx.type.width)) / 2 - ctx.missionTuning().kerbGap;
}

float sideOf(const Map& map, Kerb kerb) {
    return kerb == Kerb::Offside ? innerSide(map) : -innerSide(map);
}

LaneIndex laneAlong(const Map& map, LaneIndex lane, Kerb kerb) {
    return lane - map.lanes[lane].fromKerb + (kerb == Kerb::Offside ? map.lanes[lane].abreast - 1 : 0);
}

std::optional<double> gapToKerb(const Map& map, const Footprint& body, LaneIndex lane, double along,
                                Kerb kerb) {
    if (map.lanes[lane].isTurn()) {
        return std::nullopt;
    }
    const Lane& outer = map.lanes[laneAlong(map, lane, kerb)];
    const double side = sideOf(map, kerb);
    double widest = -kInfinity;
    for (const double end : {body.halfLength, -body.halfLength}) {
        const Vec2 corner = body.toWorld({end, side * body.halfWidth});
        double level = along * outer.length / map.lanes[lane].length;
        for (int round = 0; round < 3; ++round) {
            level += glm::dot(corner - Vec2(outer.pointAt(level)), outer.directionAt(level));
        }
        widest = std::max(widest, outer.width / 2 - side * cross(outer.directionAt(level),
                                                                 corner - Vec2(outer.pointAt(level))));
    }
    return widest;
}

double runToKerb(const DriveContext& ctx, float speed) {
    return leastShiftLength(ctx, metresToKerb(ctx, ctx.lane()), speed) + 2 * settlingOf(ctx.type);
}

std::vector<LaneSpot> standsNear(const DriveContext& ctx, std::span<const LaneSpot> spots, Vec2 target,
                                 Kerb kerb) {
    constexpr double kShortOfJunction = 6;  // m from its nose
    std::vector<LaneSpot> stands;
    const auto add = [&](LaneIndex beside, double share) {
        const LaneIndex index = laneAlong(ctx.map, beside, kerb);
        const Lane& lane = ctx.map.lanes[index];
        const double first =
            leastShiftLength(ctx, metresToKerb(ctx, lane), 0) + 2 * settlingOf(ctx.type) + ctx.type.tail();
        const double last = lane.length - kShortOfJunction - ctx.type.length / 2;
        if (first < last) {
            const double distance = std::clamp(share * lane.length, first, last);
            stands.push_back({index, distance, glm::distance(Vec2(lane.pointAt(distance)), target)});
        }
    };
    for (const LaneSpot& spot : spots) {
        if (const Lane& lane = ctx.map.lanes[spot.lane]; lane.isTurn()) {
            add(lane.from, 1);
            add(lane.firstNext, 0);
        } else {
            add(spot.lane, spot.distance / lane.length);
        }
    }
    std::ranges::stable_sort(stands, {}, &LaneSpot::away);
    return stands;
}

void pullInAt(DriveContext& ctx, const LaneSpot& goal, Kerb kerb) {
    constexpr double kSpare = 6;  // m
    const Route& route = ctx.route;
    if (goal.lane != route.lanes[0] || ctx.lane().isTurn() ||
        laneAlong(ctx.map, goal.lane, kerb) != goal.lane || route.isOutOfLane()) {
        return;
    }
    const double left = goal.distance - ctx.along();
    const bool hasBegun = route.sidestep == Sidestep::Edge && route.shift.to != 0;
    if (left > -kSpare && (hasBegun || left < runToKerb(ctx, ctx.speed()) + kSpare)) {
        ctx.pullsOverBy = sideOf(ctx.map, kerb) * std::max(metresToKerb(ctx, ctx.lane()), 0.01F);
        ctx.indicator = indicatorTowards(ctx.pullsOverBy);
    } else if (left > 0 && left < stoppingDistance(ctx.speed(), ctx.tuning)) {
        ctx.indicator = indicatorTowards(sideOf(ctx.map, kerb));
    }
}

}  // namespace backlot
