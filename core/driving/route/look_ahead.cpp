#include "core/driving/route/look_ahead.h"

#include "core/driving/route/planning.h"
#include "core/map/lane_geometry.h"

namespace backlot {
namespace {

Indicator indicatorFor(const Map& map, const Lane& turn) {
    switch (turn.direction) {
    case TurnDirection::Left:
        return Indicator::Left;
    case TurnDirection::Right:
        return Indicator::Right;
    case TurnDirection::Back:
        return map.authored.driveOn == DrivingSide::Right ? Indicator::Left : Indicator::Right;
    default:
        return Indicator::Off;
    }
}

/// It fills in its result, since a copy of what has just been written stalls the processor.
void setCap(SpeedCap& cap, const DriveContext& ctx, const Lane& lane, float allowedSquared, float ownSpeed) {
    const float allowed = std::sqrt(allowedSquared);
    const float wanted = allowed * ctx.temperament.pace * ctx.haste;
    cap.speed = wanted;
    cap.because = {allowed < lane.speedLimit - 0.01F ? Why::SlowsForRoadAhead : Why::KeepsToLimit,
                   {},
                   wanted,
                   lane.speedLimit};
    const float own = std::min(ownSpeed, static_cast<float>(ctx.type.topSpeed));
    cap.lowerTo(own, {Why::KeepsToOwnSpeed, {}, own});
    if (const float away = ctx.body ? glm::length(ctx.route.offset) : 0; away > kOffRoute) {
        constexpr float kRejoiningSpeed = 5;  // m/s
        cap.lowerTo(kRejoiningSpeed, {Why::RejoinsLane, {}, away});
    }
    if (const Shift& shift = ctx.route.shift; ctx.route.sidestep != Sidestep::None) {
        const bool bends = ctx.reading() < shift.start + shift.length;
        const float top = ctx.route.sidestep == Sidestep::Pass ? shift.topSpeed : own;
        const float most = bends ? std::min(top, shift.bendSpeed()) : top;
        cap.lowerTo(most, {Why::KeepsToSidestepSpeed, {}, most});
    }
    // Only what is ahead in the lane is worth an emergency stop.
    cap.speed = ctx.driver().gently(cap.speed, square(ctx.haste));
}

}  // namespace

LookAhead lookAhead(const DriveContext& ctx, float ownSpeed, const LaneSpot& goal) {
    constexpr double kIndicateWithin = 35;  // m
    const Route& route = ctx.route;
    const double now = ctx.vehicle.preview.distance;
    const Lane& current = ctx.map.lanes[route.lanes[0]];
    // A driver has done braking before the wheel turns in.
    constexpr float kLead = 2.5F;  // m
    const float unwatched = ctx.speed() * ctx.slice + kLead;
    // A lane of two points is straight and has one limit.
    float allowedSquared = current.points.size() == 2
                               ? current.entrySpeedSquared
                               : std::min(current.speedSquaredAt(now - route.laneStart),
                                          current.speedSquaredAt(now - route.laneStart + unwatched));

    LookAhead found{.end = route.laneStart};
    for (std::uint32_t i = 0; i < route.count; ++i) {
        const Lane& lane = ctx.map.lanes[route.lanes[i]];
        const double start = found.end;
        if (const float beyond = static_cast<float>(start - now) - unwatched; i > 0) {
            // Within the lane this is too low, but it spares one that creeps up to a line a cache miss.
            const float atLeast = lane.entrySpeedSquared + 2 * kPlannedBraking * ctx.brakingShare * beyond;
            const bool willDo = beyond > 0 || atLeast > square(ctx.speed() + 1);
            allowedSquared = std::min(allowedSquared, willDo ? atLeast : lane.speedSquaredAt(-beyond));
        }
        if (lane.needsLease && found.line == kInfinity && !route.mayCross(start)) {
            found.line = start;
            found.linePosition = i;
        }
        if (found.indicator == Indicator::Off && start - now < kIndicateWithin && start <= found.line) {
            found.indicator = indicatorFor(ctx.map, lane);
        }
        if (route.lanes[i] == goal.lane && found.goal == kInfinity &&
            start + goal.distance >
                now + square(ctx.speed()) / (2 * ctx.tuning.hardBraking) - 2 * kGoalSlack) {
            found.goal = start + goal.distance;
        }
        found.end += lane.length;
    }
    setCap(found.cap, ctx, current, allowedSquared, ownSpeed);
    return found;
}

}  // namespace backlot
