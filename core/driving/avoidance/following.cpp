#include "core/driving/avoidance/leader.h"
#include "core/driving/avoidance/outlook.h"
#include "core/driving/route/sidestep.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

constexpr float kNearest = 0.5F;  // m left after the hardest stop

/// Lowers the speed for something whose tail is `gap` metres from the nose.
void keepBehind(DriveContext& ctx, SpeedCap& cap, float gap, float speed, float headway,
                const Because& because) {
    const float kept = because.limit;
    cap.lowerTo(ctx.driver().behind(gap - kept, speed, headway, kept - kNearest), because);
    ctx.thought.grant = std::min(ctx.thought.grant, ctx.reading() + gap - kNearest / 2);
}

float standingGapTo(const Avoidance& self, const DriveContext& ctx, const Occupant& ahead, float gap) {
    constexpr float kLargeExtra = 1;  // m, since a long body cuts across a bend
    if (ahead.isObstacle() || ctx.vehicle.siren) {
        const Lane& lane = ctx.map.lanes[ahead.lane];
        const bool goesBeyond = self.reach > gap + ahead.nose - ahead.tail + ctx.type.length / 2;
        if (goesBeyond && !lane.isTurn() &&
            (lane.abreast + lane.oncoming > 1 || ahead.presence == Presence::Object) &&
            ctx.route.sidestep != Sidestep::Pass &&
            (ahead.presence != Presence::MakesWay || ctx.vehicle.siren) &&
            (ahead.isObstacle() || ahead.speed > kStanding)) {
            return roomToPullOut(ctx);
        }
    }
    const bool large = ahead.size == SizeClass::Large || ctx.type.size == SizeClass::Large;
    // A ring of waiting vehicles closes up, which often gets the last one's tail out of the first one's way.
    constexpr float kClosedUp = 1.2F;  // m
    const bool closesUp = ctx.route.urgentUntil > ctx.now() && ctx.speed() < 2 && ahead.speed < 2;
    return (closesUp ? std::min(ctx.tuning.standingGap, kClosedUp) : ctx.tuning.standingGap) +
           (large ? kLargeExtra : 0);
}

Why reasonToFollow(const Occupant& ahead) {
    if (ahead.presence == Presence::Reserved || ahead.presence == Presence::Object) {
        return ahead.presence == Presence::Object ? Why::BrakesForObject : Why::WaitsForOvertaker;
    }
    if (ahead.speed < kStanding) {
        return Why::WaitsBehind;
    }
    return ahead.respected ? Why::KeepsBack : Why::Follows;
}

/// It stops within its own share of the road between the two.
void meetOncoming(DriveContext& ctx, Outlook& outlook, const Occupant& ahead, float gap) {
    constexpr float kAlarming = 4;  // s until they meet
    const Vehicle& other = ctx.around.vehicles[ahead.slot];
    const float closing = ctx.speed() + std::abs(other.speed);
    if (gap < kAlarming * closing) {
        outlook.swerveFor = {Why::SwervesFor, other.id, gap};
        const float share = gap * ctx.speed() / closing;
        outlook.cap.lowerTo(ctx.driver().toStopIn(std::max(share, gap / 2) - ctx.tuning.standingGap),
                            outlook.swerveFor);
    }
}

void follow(const Avoidance& self, DriveContext& ctx, Outlook& outlook, const Leader& leader) {
    constexpr float kRespect = 1.5F;  // times the usual headway
    const Occupant& ahead = *leader.occupant;
    const auto gap = static_cast<float>(leader.tail() - ctx.nose());
    if (ahead.presence == Presence::Oncoming) {
        meetOncoming(ctx, outlook, ahead, gap);
    }
    if (ctx.trails && ahead.id == ctx.trails) {
        keepBehind(ctx, outlook.cap, gap, ahead.speed, ctx.tuning.headway / 2,
                   {reasonToFollow(ahead), ahead.id, gap, ctx.tuning.standingGap});
        return;
    }
    keepBehind(ctx, outlook.cap, gap, ahead.speed,
               ahead.respected ? kRespect * ctx.tuning.headway : ctx.headway() / ctx.haste,
               {reasonToFollow(ahead), ahead.id, gap, standingGapTo(self, ctx, ahead, gap)});
}

/// A body may have joined its lane from the next, and still be level with it there.
bool isBesideIt(const DriveContext& ctx, const Occupant& ahead) {
    return ctx.around.vehicles[ahead.slot].tier == Tier::Real &&
           !overlap(ctx.around.footprintOf(ahead), ctx.vehicle.footprint(ctx.type));
}

/// An escort swings over the lanes of a turn, but keeps clear of the line of the one that it escorts.
bool escortsIt(const DriveContext& ctx, const Occupant& other) {
    constexpr double kBerth = 0.4;  // m
    return other.astray && std::ranges::any_of(ctx.around.briefings, [&](const Briefing& one) {
               return one.who == other.id && one.quarry && one.quarry->id == ctx.vehicle.id &&
                      one.quarry->facing > 0.7 &&
                      std::abs(one.quarry->own.aside) >
                          one.quarry->body.halfWidth + ctx.around.footprintOf(other).halfWidth + kBerth;
           });
}

void keepBehindLeader(Avoidance& self, DriveContext& ctx, Outlook& outlook) {
    const Route& route = ctx.route;
    const double sight = ctx.nose() + sightOf(ctx);
    const double until = ctx.thought.turn != kNoLane ? std::max(sight, ctx.thought.lineAt) : sight;
    const auto leaderFrom = [&](double from) {
        Leader next = findLeader(ctx, from, until);
        while (next.occupant && escortsIt(ctx, *next.occupant)) {
            next = findLeader(ctx, next.laneStart + next.occupant->nose + 0.01, until);
        }
        const bool passed =
            route.sidestep == Sidestep::Pass && next.occupant && next.tail() >= route.shift.clearAt();
        return passed ? findLeader(ctx, std::max(from, route.shift.landing), until) : next;
    };
    const Leader leader = leaderFrom(ctx.nose());
    if (!leader.occupant) {
        self.touching = false;
        return;
    }
    const Occupant& ahead = *leader.occupant;
    const auto gap = static_cast<float>(leader.tail() - ctx.nose());
    for (Leader next = leader; next.occupant;) {
        follow(self, ctx, outlook, next);
        next = next.occupant->astray && next.tail() < sight
                   ? leaderFrom(next.laneStart + next.occupant->nose + 0.01)
                   : Leader();
    }

    // Vehicles cross a stop line in the order in which they reach it.
    ctx.thought.blockedAt =
        std::min(ctx.thought.blockedAt, leader.laneStart + std::max(ahead.nose, ahead.leasedLine + 0.1F));

    // Bodies collide, and that is no fault of the simulation. One that waits at a line may be level with the
    // tail of another that merges from the side.
    const bool touching = gap < 0 && ahead.presence <= Presence::Wreck && !ahead.astray &&
                          (ctx.thought.turn == kNoLane || leader.laneStart <= ctx.thought.lineAt) &&
                          !isBesideIt(ctx, ahead);
    if (std::exchange(self.touching, touching) != touching && touching && !ctx.body) {
        ctx.note(EventKind::Violation, {Why::RanInto, ahead.id, -gap});
    }
}

/// While it changes lanes, it also follows whoever is ahead in the old one, until it can clear them.
void keepBehindInOldLane(DriveContext& ctx, SpeedCap& cap) {
    const Shift& shift = ctx.route.shift;
    if (ctx.reading() > shift.clearAt() || ctx.lane().isTurn()) {
        return;
    }
    const double nose = levelOn(ctx.map.lanes[shift.beside], ctx.lane(), ctx.along()) + ctx.type.overhang;
    const Occupant* ahead = firstBeyond(ctx, shift.beside, nose);
    constexpr double kSlack = 0.3;  // m by which the two lanes' measures may drift apart
    if (const auto gap = ahead ? static_cast<float>(ahead->tail - nose) : 0;
        ahead && ctx.nose() + gap < shift.clearAt() - kSlack) {
        keepBehind(ctx, cap, gap, ahead->speed, ctx.headway(),
                   {reasonToFollow(*ahead), ahead->id, gap, ctx.tuning.standingGap});
        ctx.thought.blockedAt = ctx.reading();  // Its lease could hold up the very queue that it is in.
    }
}

/// While it overtakes, the oncoming lane is its own, but a person at the wheel does not know that.
void keepClearOfIntruders(DriveContext& ctx, Outlook& outlook) {
    const Lane& other = ctx.map.lanes[ctx.route.shift.beside];
    const double nose = levelOn(other, ctx.lane(), ctx.along() + ctx.type.overhang);
    const double end = nose - (ctx.route.shift.end - ctx.reading());
    for (const Occupant& one : ctx.around.occupancy.on(ctx.route.shift.beside)) {
        if (one.slot != ctx.slot && one.presence == Presence::Traffic && one.astray && one.nose > end &&
            one.nose < nose && ctx.around.vehicles[one.slot].speed > 1) {
            meetOncoming(ctx, outlook, one, static_cast<float>(nose - one.nose));
        }
    }
}

void fallInWithShadows(DriveContext& ctx, SpeedCap& cap) {
    const Route& route = ctx.route;
    const double until = ctx.nose() + 2 * sightOf(ctx);
    double laneStart = route.laneStart;
    for (std::uint32_t i = 0; i < route.count && laneStart < until; ++i) {
        const Lane& lane = ctx.map.lanes[route.lanes[i]];
        const auto nose = static_cast<float>(ctx.nose() - laneStart);
        const bool casts = lane.zips || (i == 0 && lane.abreast > 1);
        for (const Shadow& shadow :
             casts ? ctx.around.shadows.on(route.lanes[i]) : std::span<const Shadow>()) {
            const float gap = shadow.tailFor(ctx.type.size) - nose;
            if (shadow.slot != ctx.slot && shadow.nose > nose &&
                shadow.tailFor(ctx.type.size) < shadow.nose &&
                ((shadow.leased && route.mayCross(laneStart)) ||
                 canFallIn(gap, ctx.speed(), shadow.speed, shadow.courtesy))) {
                keepBehind(ctx, cap, gap, shadow.speed, ctx.headway(),
                           {Why::LetsIn, ctx.around.vehicles[shadow.slot].id, gap, ctx.tuning.standingGap});
            }
        }
        laneStart += lane.length;
    }
}

}  // namespace

void followTraffic(Avoidance& self, DriveContext& ctx, Outlook& outlook) {
    keepBehindLeader(self, ctx, outlook);
    if (ctx.route.sidestep == Sidestep::Change) {
        keepBehindInOldLane(ctx, outlook.cap);
    } else if (ctx.route.sidestep == Sidestep::Pass && ctx.route.shift.beside != kNoLane &&
               !ctx.lane().isTurn()) {
        keepClearOfIntruders(ctx, outlook);
    }
    if (!ctx.around.shadows.empty()) {
        fallInWithShadows(ctx, outlook.cap);
    }
}

}  // namespace backlot
