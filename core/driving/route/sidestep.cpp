#include "core/driving/route/sidestep.h"

#include "core/map/abreast.h"
#include "core/map/lane_geometry.h"

namespace backlot {
namespace {

constexpr float kLaneWidth = 3.5F;  // m, for which the lengths are given

float scaleOf(float lateral) {
    return std::sqrt(std::max(std::abs(lateral), 0.5F) / kLaneWidth);
}

}  // namespace

float easyShiftLength(const DriveContext& ctx, float lateral, float speed) {
    return 1.35F * leastShiftLength(ctx, lateral, std::max(speed, ctx.lane().speedLimit / 3));
}

float leastShiftLength(const DriveContext& ctx, float lateral, float speed) {
    const float crawling = std::max(10.0F, 1.5F * static_cast<float>(ctx.type.overallLength()));
    return std::max(crawling * std::min(scaleOf(lateral), 1.0F), speed * Shift::quickestFor(lateral));
}

float clearShareOf(const VehicleType& type) {
    return type.size == SizeClass::Car ? 0.85F : 1;
}

float settlingOf(const VehicleType& type) {
    return static_cast<float>(1.5 * type.wheelbase + type.towedLength);
}

float roomToPullOut(const DriveContext& ctx) {
    constexpr float kSpare = 0.6F;  // m
    return leastShiftLength(ctx, kLaneWidth, 0) * clearShareOf(ctx.type) -
           static_cast<float>(ctx.type.overhang) + kSpare;
}

Shift shiftBetween(const DriveContext& ctx, float from, float to, float length) {
    return {.start = ctx.reading(),
            .end = ctx.reading() + length + settlingOf(ctx.type),
            .length = length,
            .clear = length * clearShareOf(ctx.type),
            .from = from,
            .to = to};
}

bool isStraightEnough(const DriveContext& ctx, double metres, double radius) {
    constexpr double kSpan = 6;  // m
    const Lane& lane = ctx.lane();
    for (int step = 0; lane.points.size() > 2 && step * kSpan < metres + kSpan; ++step) {
        if (curvatureAt(lane, ctx.along() + step * kSpan, 2 * kSpan) * radius > 1) {
            return false;
        }
    }
    return true;
}

void forEachBehind(const DriveContext& ctx, LaneIndex index, double along,
                   const std::function<void(const Occupant&, float)>& visit) {
    const Lane& lane = ctx.map.lanes[index];
    const auto occupants = ctx.around.occupancy.on(index);
    const auto nearest = std::find_if(occupants.rbegin(), occupants.rend(), [&](const Occupant& one) {
        return one.nose < static_cast<float>(along) && one.slot != ctx.slot;
    });
    if (nearest != occupants.rend()) {
        visit(*nearest, static_cast<float>(along) - nearest->nose);
        return;
    }
    constexpr float kFasterBefore = 1.2F;  // than this lane allows, as drivers slow for it
    if (along > stoppingDistance(kFasterBefore * lane.speedLimit, ctx.tuning)) {
        return;
    }
    if (lane.isTurn()) {
        forEachBehind(ctx, lane.from, along + ctx.map.lanes[lane.from].length, visit);
        return;
    }
    const Junction& junction = ctx.map.junctions[lane.startJunction];
    for (LaneIndex turn = junction.firstTurn; turn < junction.firstTurn + junction.turnCount; ++turn) {
        if (ctx.map.lanes[turn].firstNext == index) {
            forEachBehind(ctx, turn, along + ctx.map.lanes[turn].length, visit);
        }
    }
}

Indicator indicatorTowards(float leftwards) {
    return leftwards > 0 ? Indicator::Left : Indicator::Right;
}

void edgeOver(DriveContext& ctx) {
    constexpr double kBackWithin = 15;   // m before a junction, whose turns are swept on the line
    constexpr double kLeastRadius = 60;  // m
    Route& route = ctx.route;
    if (route.isOutOfLane()) {
        return;
    }
    const Lane& lane = ctx.lane();
    const float room = std::max(0.0F, (lane.width - static_cast<float>(ctx.type.width)) / 2 - 0.05F);
    const float length = std::max(leastShiftLength(ctx, room, ctx.speed()), 1.0F);
    const bool edges = ctx.keepsToKerb && !lane.isTurn() &&
                       lane.length - ctx.along() > kBackWithin + length &&
                       isStraightEnough(ctx, length, kLeastRadius);
    const float wanted = edges ? -innerSide(ctx.map) * room : ctx.pullsOverBy;
    if (wanted != route.shift.to) {
        route.shift = shiftBetween(ctx, route.lateralAt(ctx.reading()), wanted, length);
        route.sidestep = Sidestep::Edge;
    }
}

std::vector<std::int32_t> beginSidesteps(const Map& map, Fleet fleet, std::span<const SidestepPlan> plans,
                                         EventSink& events) {
    std::vector<std::int32_t> taken;
    for (const SidestepPlan& plan : plans) {
        const Lane& lane = map.lanes[plan.lane];
        if (std::ranges::count(taken, lane.road) > 0) {
            continue;
        }
        taken.push_back(lane.road);
        Route& route = fleet.state.routes[plan.slot];
        const double reading = fleet.vehicles[plan.slot].preview.distance;
        const Vec3 before = route.pointAt(map, reading);
        if (plan.lane != route.lanes[0]) {
            route.laneStart = reading - levelOn(lane, map.lanes[route.lanes[0]], reading - route.laneStart);
            route.cutAt(1);
            route.lanes[0] = plan.lane;
            route.previous = kNoLane;
        }
        route.sidestep = plan.kind;
        route.shift = plan.shift;
        route.offset += Vec3f(before - route.pointAt(map, reading));
        fleet.state.thoughts[plan.slot].next = 0;
        events.emit(EventKind::Notice, fleet.vehicles[plan.slot].id, plan.because);
    }
    return taken;
}

}  // namespace backlot
