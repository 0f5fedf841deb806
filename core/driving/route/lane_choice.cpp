#include "core/driving/route/lane_choice.h"

#include "core/driving/avoidance/leader.h"
#include "core/driving/route/lane_change.h"
#include "core/driving/route/passing.h"
#include "core/driving/route/sidestep.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

constexpr Frame kWeighsEvery = kFramesPerSecond / 2;

void askFor(DriveContext& ctx, LaneIndex lane) {
    ctx.thought.asksFor = lane;
    ctx.indicator = indicatorTowards(lane > ctx.route.lanes[0] ? innerSide(ctx.map) : -innerSide(ctx.map));
}

/// Of two that are side by side, the one behind drops back.
void dropBehind(DriveContext& ctx, const Because& refusal, SpeedCap& cap) {
    const double nose = levelOn(ctx.map.lanes[ctx.route.wanted], ctx.lane(), ctx.along()) + ctx.type.overhang;
    for (const Occupant& other : ctx.around.occupancy.on(ctx.route.wanted)) {
        constexpr double kLevel = 0.5;  // m
        const bool leads = std::abs(other.nose - nose) < kLevel ? other.slot < ctx.slot : other.nose > nose;
        const auto swaps = [&] {
            return std::ranges::count(ctx.around.shadows.on(ctx.route.lanes[0]), other.slot, &Shadow::slot) >
                   0;
        };
        if (leads && other.id == refusal.other && (other.speed > 2 || swaps())) {
            const auto gap = static_cast<float>(other.tail - nose) - 2 * ctx.tuning.standingGap;
            cap.lowerTo(ctx.driver().gently(safeSpeed(gap, other.speed, ctx.headway(), ctx.tuning)), refusal);
        }
    }
}

/// The window ends in a lane from which its route does not go on, so it waits at the last place to change.
void seekWantedLane(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead, SpeedCap& cap) {
    constexpr float kPatience = 12;  // s
    const Route& route = ctx.route;
    const Lane& last = ctx.map.lanes[route.last()];
    double by = ahead.end - ctx.type.overhang - 1;
    if (self.goalLane != kNoLane && areAbreast(ctx.map.lanes[self.goalLane], last)) {
        const double goal =
            ahead.end - last.length + levelOn(last, ctx.map.lanes[self.goalLane], self.goalDistance);
        by = goal > ctx.reading() ? std::min(by, goal) : by;
    }
    const auto toLast = static_cast<float>(by - shortestChangeOf(ctx) - 0.5 - ctx.reading());
    cap.lowerTo(ctx.driver().gently(ctx.driver().toStopIn(toLast)),
                {Why::NeedsLane, {}, std::max(toLast, 0.0F)});
    if (route.count > 1 || route.isOutOfLane()) {
        return;
    }
    const bool pressing = toLast < 30 + 7 * ctx.speed();
    const Occupant* there = firstBeyond(ctx, route.wanted, ctx.along());
    const bool stillPassing = there && there->speed < ctx.speed() - 1 &&
                              there->tail - ctx.along() < 15 + 8 * ctx.speed() &&
                              there->nose - ctx.along() < toLast;
    if ((stillPassing && (!pressing || there->isObstacle())) || (!pressing && !ctx.isDue(kWeighsEvery))) {
        return;
    }
    self.hindrance = planChange(ctx, {route.wanted, Why::ChangesForRoute, pressing, by});
    if (pressing && self.hindrance.reason == Why::WaitsForGap) {
        askFor(ctx, route.wanted);
        dropBehind(ctx, self.hindrance, cap);
    }
    const bool standsThere = toLast < 1 && ctx.speed() < 1;
    self.waited = standsThere ? self.waited + ctx.sinceLastThought() : self.waited;
    if (standsThere && self.hindrance &&
        (self.waited > kPatience || self.hindrance.reason == Why::NoRoomToChange)) {
        self.hindrance = Why::MissedLane;
    }
}

void passObstacle(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead, const Occupant& obstacle) {
    self.hindrance = planPass(ctx, {obstacle, std::max(ahead.cap.speed, 1.0F), ahead.goal, self.waited});
    for (const LaneIndex lane :
         {innerLane(ctx.map, ctx.route.lanes[0]), outerLane(ctx.map, ctx.route.lanes[0])}) {
        if (lane != kNoLane && !ctx.plan) {
            const Because refusal =
                planChange(ctx, {lane, {Why::ChangesToPass, obstacle.id}, true, ahead.goal});
            self.hindrance = self.asksFor == kNoLane ? refusal : self.hindrance;
            self.asksFor =
                refusal.reason == Why::WaitsForGap && self.asksFor == kNoLane ? lane : self.asksFor;
        }
    }
}

/// It overtakes one that has kept to well under its own speed for a while, and is not just pulling away.
void passSlowLeader(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead, const Occupant& leader) {
    const float tooSlow = (0.45F + 0.4F * ctx.temperament.aggression) * ahead.cap.speed;
    const bool slow = leader.speed > 1 && leader.speed < tooSlow && leader.presence == Presence::Traffic &&
                      !leader.respected;
    if (!slow || std::abs(leader.speed - self.leaderSpeed) > 0.5F) {
        self.leaderSpeed = leader.speed;
        self.waited = 0;
        return;
    }
    self.waited += static_cast<float>(secondsOf(kWeighsEvery));
    if (self.waited > 6 - 5 * ctx.temperament.aggression || ctx.haste > 1) {
        self.hindrance = planPass(ctx, {leader, ahead.cap.speed, ahead.goal, self.waited});
    }
}

void weighLanes(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead) {
    const Lane& lane = ctx.lane();
    const double nose = ctx.along() + ctx.type.overhang;
    const Occupant* leader = firstBeyond(ctx, ctx.route.lanes[0], nose);
    const bool near = leader && leader->tail - nose < roomToPullOut(ctx) + 4 + 4.5 * ctx.speed();
    self.hindrance = ctx.route.wanted == kNoLane ? Because() : self.hindrance;
    self.asksFor = kNoLane;
    if (leader && ctx.trails && leader->id == ctx.trails) {
        return;
    }
    if (near && leader->isObstacle()) {
        self.waited +=
            ctx.speed() < 1 && leader->speed < kStanding ? static_cast<float>(secondsOf(kWeighsEvery)) : 0;
        if (ctx.route.laneStart + leader->nose < ahead.goal - ctx.type.axleAhead() &&
            isPassable(ctx, *leader, self.waited)) {
            passObstacle(self, ctx, ahead, *leader);
        }
    } else if (ctx.seeksOuterLane) {
        if (const LaneIndex outer = outerLane(ctx.map, ctx.route.lanes[0]); outer != kNoLane) {
            planChange(ctx, {outer, Why::ChangesBack, true});
        }
    } else if (lane.abreast > 1) {
        // One with a goal needs room to change back.
        const double left = std::min(ctx.route.laneStart + lane.length, ahead.goal) - ctx.reading();
        const bool free =
            self.goalLane == kNoLane || (ctx.route.wanted == kNoLane && left > 100 + 12 * ctx.speed());
        if (const auto wish = free && ctx.speed() > 2 ? betterLane(ctx, ahead.cap.speed) : std::nullopt) {
            planChange(ctx, *wish);
        }
    } else if (near && lane.oncoming > 0) {
        passSlowLeader(self, ctx, ahead, *leader);
    }
}

}  // namespace

void chooseLane(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead, SpeedCap& cap) {
    const Route& route = ctx.route;
    if (route.wanted != kNoLane) {
        seekWantedLane(self, ctx, ahead, cap);
    }
    if (route.isOutOfLane()) {
        self.hindrance = {};
        self.asksFor = kNoLane;
        self.waited = 0;
        if (ctx.reading() < route.shift.start + route.shift.length) {
            ctx.indicator = indicatorTowards(route.shift.to - route.shift.from);
        }
        if (route.sidestep == Sidestep::Pass) {
            ctx.thought.blockedAt = ctx.reading();
            finishPass(ctx);
        }
        return;
    }
    if (ctx.isDue(kWeighsEvery) && !ctx.plan && self.errand != Errand::Halt && !ctx.lane().isTurn() &&
        (!ctx.body || glm::length(route.offset) < kOffRoute / 2 || ctx.speed() < kStanding)) {
        weighLanes(self, ctx, ahead);
    }
    if (self.asksFor != kNoLane) {
        askFor(ctx, self.asksFor);
    }
}

}  // namespace backlot
