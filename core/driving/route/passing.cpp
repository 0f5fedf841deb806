#include "core/driving/route/passing.h"

#include "core/driving/avoidance/leader.h"
#include "core/driving/route/sidestep.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

constexpr float kBerth = 0.7F;       // m beside what it passes
constexpr float kLeastBerth = 0.5F;  // m

/// Metres from a lane's line towards the centre line, of the two sides of something.
struct Span {
    float outer = 100;
    float inner = -100;
};

Span spanOf(const DriveContext& ctx, const Occupant& occupant, double along) {
    const Footprint footprint = ctx.around.footprintOf(occupant);
    const Vec2 inwards = leftOf(ctx.lane().directionAt(along)) * static_cast<double>(innerSide(ctx.map));
    const double middle = glm::dot(inwards, Vec2(footprint.centre - ctx.lane().pointAt(along)));
    return {static_cast<float>(middle - footprint.reachAlong(inwards)),
            static_cast<float>(middle + footprint.reachAlong(inwards))};
}

/// One attempt. Places are metres along the vehicle's lane.
class Pass {
public:
    Pass(DriveContext& ctx, const PassWish& wish)
        : ctx_(ctx), wish_(wish), leader_(wish.leader.id),
          halfWidth_(static_cast<float>(ctx.type.width / 2)) {
        constexpr float kPastWreck = 4;   // m/s
        constexpr float kPastParked = 8;  // m/s
        speed_ = moves() ? wish.speed : std::min(wish.speed, std::max(ctx.speed(), kPastParked));
        speed_ = wish.leader.presence == Presence::Wreck ? std::min(speed_, kPastWreck) : speed_;
    }

    Because plan() {
        constexpr double kLeastRadius = 50;  // m
        if (const Because refusal = findLanding()) {
            return refusal;
        }
        const double most =
            (wish_.leader.tail + stoppingDistance(wish_.leader.speed, ctx_.tuning) - ctx_.along()) /
                clearShareOf(ctx_.type) -
            0.1;
        const float from = ctx_.route.lateralAt(ctx_.reading());
        const float to = lateral_ * innerSide(ctx_.map);
        const float least = leastShiftLength(ctx_, to - from, ctx_.speed());
        if (end_ + ctx_.type.overhang + 1 > ctx_.lane().length || ctx_.along() < ctx_.type.tail() ||
            ctx_.route.leasedLine > ctx_.reading() ||
            !isStraightEnough(ctx_, end_ - ctx_.along(),
                              kLeastRadius * (ctx_.type.size == SizeClass::Car ? 1 : 3))) {
            return Why::NoRoomToChange;
        }
        if (ctx_.route.laneStart + end_ > wish_.by) {
            return {Why::NoRoomAtTarget, leader_};
        }
        const Because oncoming = borrows_ ? checkOncoming() : Because();
        if (most < least && oncoming.reason != Why::TooNarrowToPass) {
            return {Why::TooCloseToPass, leader_, least - most};
        }
        if (oncoming) {
            return oncoming;
        }
        Shift shift =
            shiftBetween(ctx_, from, to,
                         std::min(static_cast<float>(most), easyShiftLength(ctx_, to - from, ctx_.speed())));
        shift.end = ctx_.route.laneStart + end_;
        shift.landing = ctx_.route.laneStart + landing_;
        shift.topSpeed = speed_;
        shift.beside = borrows_ ? oncomingLane(ctx_.map, ctx_.route.lanes[0]) : kNoLane;
        ctx_.plan = {ctx_.slot, Sidestep::Pass, ctx_.route.lanes[0], shift, {Why::Overtakes, leader_}};
        return {};
    }

private:
    bool moves() const { return wish_.leader.speed >= kStanding; }

    /// Chooses the side, and how far to move over.
    bool fitsBeside(const Span& row) {
        const float inLane = ctx_.lane().width / 2 - halfWidth_;
        const LaneIndex oncoming = oncomingLane(ctx_.map, ctx_.route.lanes[0]);
        const float most =
            inLane + (ctx_.lane().abreast == 1 && oncoming != kNoLane ? ctx_.map.lanes[oncoming].width : 0);
        const float inside = row.inner + halfWidth_;
        const float outside = row.outer - halfWidth_;
        borrows_ = false;
        if (inside + kLeastBerth <= inLane) {
            lateral_ = std::clamp(inside + kBerth, 0.05F, std::max(inLane, 0.05F));
        } else if (outside - kLeastBerth >= -inLane) {
            lateral_ = std::clamp(outside - kBerth, std::min(-inLane, -0.05F), -0.05F);
        } else {
            borrows_ = true;
            lateral_ =
                std::min(inside + (wish_.leader.presence == Presence::Wreck ? 1.5F : 1) * kBerth, most);
            return inside + kLeastBerth <= most;
        }
        return true;
    }

    /// Where the lane will be free beyond one that keeps its speed, and for how long the pass takes.
    void landBeyond(const Occupant& last) {
        constexpr float kPullingOut = 3;  // s for which it must still follow one that moves
        const auto acceleration = static_cast<float>(0.7 * ctx_.type.acceleration);
        const float gain = last.nose + 1 + last.speed - static_cast<float>(ctx_.along() - ctx_.type.tail());
        const float passing = (moves() ? kPullingOut : 0) + secondsToCover(gain, moves() ? 0 : ctx_.speed(),
                                                                           acceleration, speed_ - last.speed);
        const float back = leastShiftLength(ctx_, lateral_, speed_);
        landing_ = last.nose + 1 +
                   (moves() ? last.speed * passing + stoppingDistance(last.speed, ctx_.tuning) + 2 : 0);
        end_ = landing_ + ctx_.type.tail() + back + settlingOf(ctx_.type);
        seconds_ = passing + (back + settlingOf(ctx_.type)) / speed_;
    }

    /// Takes in all that stand too close together to pull in between.
    Because findLanding() {
        Span row;
        const std::span<const Occupant> occupants = ctx_.around.occupancy.on(ctx_.route.lanes[0]);
        for (const Occupant& one : occupants.subspan(&wish_.leader - occupants.data())) {
            const bool first = &one == &wish_.leader;
            if (one.slot == ctx_.slot) {
                continue;
            }
            if (!first &&
                one.tail > end_ + ctx_.type.overhang + (one.isObstacle() ? roomToPullOut(ctx_) : 3)) {
                break;
            }
            if (!first && (moves() || !isPassable(ctx_, one, wish_.waited))) {
                return {Why::WaitsToPass, one.id};
            }
            const Span span = spanOf(ctx_, one, (one.nose + one.tail) / 2);
            row = {std::min(row.outer, span.outer), std::max(row.inner, span.inner)};
            if (!fitsBeside(row)) {
                return {Why::TooNarrowToPass, one.id};
            }
            landBeyond(one);
        }
        return {};
    }

    Because checkOncoming() const {
        const LaneIndex index = oncomingLane(ctx_.map, ctx_.route.lanes[0]);
        const Lane& other = ctx_.map.lanes[index];
        const double from = levelOn(other, ctx_.lane(), end_ + ctx_.type.overhang);
        const double to = levelOn(other, ctx_.lane(), ctx_.along() - ctx_.type.tail());
        for (const Occupant& one : ctx_.around.occupancy.on(index)) {
            // One that stands well over stays where it is while the lane is reserved.
            const auto isAside = [&] {
                const double level = levelOn(ctx_.lane(), other, (one.nose + one.tail) / 2);
                return one.isObstacle() && one.speed < kStanding &&
                       spanOf(ctx_, one, level).outer > lateral_ + halfWidth_ + 0.3F;
            };
            if (one.nose >= from && one.tail < to && !isAside()) {
                const bool stays = one.presence == Presence::Parked || one.presence == Presence::Wreck ||
                                   one.presence == Presence::Object;
                return {stays ? Why::TooNarrowToPass : Why::WaitsToPass, one.id};
            }
        }
        const bool insists = ctx_.vehicle.siren || (!moves() && wish_.waited > ctx_.tuning.patience);
        Because refusal;
        forEachBehind(ctx_, index, from, [&](const Occupant& coming, float gap) {
            const float needed =
                stoppingDistance(coming.speed, ctx_.tuning) + (insists ? 0 : coming.speed * seconds_ / 2);
            if (gap < needed + (coming.speed > 0 ? 1.0F : 0.0F)) {
                refusal = {Why::WaitsToPass, coming.id, gap, needed};
            }
        });
        return refusal;
    }

    DriveContext& ctx_;
    const PassWish& wish_;
    EntityId leader_;
    float halfWidth_;
    float speed_ = 0;
    float lateral_ = 0;  ///< Towards the centre line.
    bool borrows_ = false;
    double landing_ = 0;
    double end_ = 0;
    float seconds_ = 0;
};

}  // namespace

bool isPassable(const DriveContext& ctx, const Occupant& occupant, float waited) {
    constexpr float kMayYetGo = 5;  // s
    if (occupant.speed >= kStanding || !occupant.isObstacle()) {
        return false;
    }
    if (occupant.presence == Presence::MakesWay) {
        return ctx.vehicle.siren;
    }
    return occupant.presence != Presence::Stopping || waited > kMayYetGo;
}

Because planPass(DriveContext& ctx, const PassWish& wish) {
    constexpr float kCrawl = 3;  // m/s, at which it pulls back in soonest
    const Because refusal = Pass(ctx, wish).plan();
    if (refusal.reason != Why::NoRoomAtTarget || wish.leader.speed >= kStanding || ctx.speed() > kCrawl ||
        wish.speed <= kCrawl) {
        return refusal;
    }
    const PassWish slowly{wish.leader, kCrawl, wish.by, wish.waited};
    return Pass(ctx, slowly).plan();
}

void finishPass(DriveContext& ctx) {
    Route& route = ctx.route;
    const Shift pass = route.shift;
    const double tail = ctx.reading() - ctx.type.tail();
    const auto isBehind = [&](const Occupant& one) {
        const double nose = route.laneStart + one.nose;
        return one.slot == ctx.slot || nose > pass.landing || nose < pass.start ||
               (tail > nose + (one.speed < kStanding ? 0.5 : 0) &&
                (one.speed < kStanding ||
                 canFallIn(static_cast<float>(tail - nose), one.speed, ctx.speed(), ctx.tuning.braking / 2)));
    };
    if (ctx.reading() < pass.start + pass.length ||
        (tail < pass.landing && !std::ranges::all_of(ctx.around.occupancy.on(route.lanes[0]), isBehind))) {
        return;
    }
    const auto left = static_cast<float>(pass.end - ctx.reading()) - settlingOf(ctx.type);
    const float length =
        std::clamp(left, leastShiftLength(ctx, pass.to, 0), easyShiftLength(ctx, pass.to, ctx.speed()));
    route.shift = shiftBetween(ctx, pass.to, 0, length);
    route.shift.beside = pass.beside;
    route.sidestep = Sidestep::Return;
    ctx.note(EventKind::Notice, Why::PullsBackIn);
}

}  // namespace backlot
