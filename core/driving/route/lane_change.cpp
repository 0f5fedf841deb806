#include "core/driving/route/lane_change.h"

#include "core/driving/avoidance/leader.h"
#include "core/driving/route/sidestep.h"
#include "core/driving/traffic/exit_room.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

bool isEnough(const DriveContext& ctx, float gap, float speed, float leaderSpeed, bool needed) {
    const DrivingTuning& tuning = ctx.tuning;
    return canFallIn(gap, speed, leaderSpeed, tuning.braking) &&
           (needed || safeSpeed(gap - tuning.standingGap, leaderSpeed, tuning.headway, tuning) >= speed);
}

/// `axle` is where it would be on the other lane.
Because checkGaps(const DriveContext& ctx, const ChangeWish& wish, double axle, float length) {
    const double nose = axle + ctx.type.overhang;
    if (const Occupant* ahead = firstBeyond(ctx, wish.lane, nose)) {
        const auto gap = static_cast<float>(ahead->tail - nose);
        // It must not end up astride two lanes, behind something that stays.
        const float kept =
            ahead->isObstacle() && wish.by > ctx.reading() + gap + ctx.type.length ? roomToPullOut(ctx) : 0;
        const bool stays = ahead->presence != Presence::Traffic && gap < length + settlingOf(ctx.type) + kept;
        if (stays || !isEnough(ctx, gap, ctx.speed(), ahead->speed, wish.needed)) {
            return {Why::WaitsForGap, ahead->id, gap};
        }
    }
    Because refusal;
    forEachBehind(ctx, wish.lane, nose, [&](const Occupant& behind, float toNose) {
        const float gap = toNose - static_cast<float>(ctx.type.overallLength());
        if (!isEnough(ctx, gap, behind.speed, ctx.speed(), wish.needed)) {
            refusal = {Why::WaitsForGap, behind.id, gap};
        }
    });
    return refusal;
}

/// Those who have leave to cross the junction behind count on the room that the lane had, and a large one
/// swings over its start.
Because checkPromises(const DriveContext& ctx, LaneIndex index, double axle) {
    constexpr float kPlenty = 70;      // m
    constexpr double kSwungOver = 26;  // m
    const bool nearStart = axle - ctx.type.tail() < kSwungOver;
    float room = roomOn(ctx.around, index, kPlenty);
    if (!nearStart && room >= kPlenty) {
        return {};
    }
    room -= queueLength(ctx.type, ctx.tuning);
    const Junction& junction = ctx.map.junctions[ctx.map.lanes[index].startJunction];
    for (const Lease& lease : ctx.around.state.leases) {
        if (lease.turn < junction.firstTurn || lease.turn >= junction.firstTurn + junction.turnCount ||
            lease.slot == ctx.slot) {
            continue;
        }
        const VehicleType& type = ctx.around.rules.types[ctx.around.vehicles[lease.slot].type];
        const bool comesHere = ctx.map.lanes[lease.turn].firstNext == index;
        room -= comesHere ? queueLength(type, ctx.tuning) : 0;
        if ((comesHere && room < 0) || (nearStart && type.size == SizeClass::Large)) {
            return {Why::WaitsForGap, lease.owner};
        }
    }
    return {};
}

/// Metres that it would cover in a lane in so many seconds, and whom it would then be behind.
std::pair<float, const Occupant*> prospectOf(const DriveContext& ctx, LaneIndex lane, float speed,
                                             float seconds) {
    const double nose = ctx.along() * ctx.map.lanes[lane].length / ctx.lane().length + ctx.type.overhang;
    const Occupant* leader = firstBeyond(ctx, lane, nose);
    const float free = speed * seconds;
    if (!leader) {
        return {free, nullptr};
    }
    const float behind =
        static_cast<float>(leader->tail - nose) + leader->speed * (seconds - ctx.tuning.headway);
    return {std::min(free, behind), leader};
}

}  // namespace

float shortestChangeOf(const DriveContext& ctx) {
    return leastShiftLength(ctx, ctx.lane().width, 0) + settlingOf(ctx.type);
}

Because planChange(DriveContext& ctx, const ChangeWish& wish) {
    constexpr double kShortOfLine = 1;  // m
    const Lane& lane = ctx.lane();
    const Lane& other = ctx.map.lanes[wish.lane];
    const double axle = levelOn(other, lane, ctx.along());
    const double left =
        std::min(other.length - axle, lane.length - ctx.along()) - ctx.type.overhang - kShortOfLine;
    const Vec2 across(ctx.route.pointAt(ctx.map, ctx.reading()) - other.pointAt(axle));
    const auto lateral = static_cast<float>(cross(other.directionAt(axle), across));
    const float least = leastShiftLength(ctx, lateral, ctx.speed());
    float length =
        std::min(easyShiftLength(ctx, lateral, ctx.speed()),
                 static_cast<float>(std::min(left, wish.by - ctx.reading())) - settlingOf(ctx.type));
    const double radius = (wish.needed ? 20 : 60) * (ctx.type.size == SizeClass::Car ? 1 : 3);
    if (ctx.route.leasedLine > ctx.reading() || ctx.along() < ctx.type.tail() || length < least ||
        left < square(ctx.speed()) / (2 * ctx.tuning.braking) + ctx.speed() / 2 ||
        !other.fits.has(ctx.type.size) || !isStraightEnough(ctx, length, radius)) {
        return Why::NoRoomToChange;
    }
    if (const Occupant* leader = firstBeyond(ctx, ctx.route.lanes[0], ctx.along() + ctx.type.overhang)) {
        const float stopsAt = leader->tail + stoppingDistance(leader->speed, ctx.tuning);
        const float most = (stopsAt - static_cast<float>(ctx.along())) / clearShareOf(ctx.type) - 0.1F;
        if (most < least) {
            return {Why::TooCloseToPass, leader->id, least - most};
        }
        length = std::min(length, most);
    }
    Because refusal = checkGaps(ctx, wish, axle, length);
    refusal = refusal ? refusal : checkPromises(ctx, wish.lane, axle);
    if (!refusal) {
        ctx.plan = {ctx.slot, Sidestep::Change, wish.lane, shiftBetween(ctx, lateral, 0, length),
                    wish.because};
        ctx.plan->shift.beside = ctx.route.lanes[0];
    }
    return refusal;
}

std::optional<ChangeWish> betterLane(const DriveContext& ctx, float wantedSpeed) {
    constexpr float kHorizon = 8;    // s
    constexpr float kFastRoad = 20;  // m/s, where drivers pass only on the inside, and then go back
    const float worthwhile = 26 - 16 * ctx.temperament.aggression;  // m gained
    const LaneIndex own = ctx.route.lanes[0];
    const bool fast = ctx.lane().speedLimit > kFastRoad;
    const auto isOpen = [&](LaneIndex lane) {
        return lane != kNoLane && ctx.map.lanes[lane].roams.has(ctx.type.size);
    };
    const auto [here, leader] = prospectOf(ctx, own, wantedSpeed, kHorizon);
    const LaneIndex outer = outerLane(ctx.map, own);
    if (leader && here + worthwhile < wantedSpeed * kHorizon &&
        !(leader->respected && leader->speed > kStanding)) {
        for (const LaneIndex lane : {innerLane(ctx.map, own), fast ? kNoLane : outer}) {
            if (isOpen(lane) && prospectOf(ctx, lane, wantedSpeed, kHorizon).first > here + worthwhile) {
                return ChangeWish{lane, {Why::ChangesToPass, leader->id}};
            }
        }
    }
    if (fast && isOpen(outer) &&
        prospectOf(ctx, outer, wantedSpeed, 2 * kHorizon).first >= wantedSpeed * 2 * kHorizon) {
        return ChangeWish{outer, Why::ChangesBack};
    }
    return std::nullopt;
}

}  // namespace backlot
