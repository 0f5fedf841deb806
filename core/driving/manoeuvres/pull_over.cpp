#include "core/driving/manoeuvres/pull_over.h"

#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/lane_change.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/route/sidestep.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

constexpr Field kPullOverFields[] = {
    FIELD(PullOver, spot, Unit::Metres, "The point of the lane beside which it will stand"),
    FIELD(PullOver, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(PullOver, lane, Unit::Lane, "That lane"),
    FIELD(PullOver, distance, Unit::Metres, "How far along it"),
    FIELD(PullOver, kerb, "The kerb that it has chosen"),
    PADDING(PullOver, padding),
};

constexpr Transition kPullOverTransitions[] = {
    {PullOverState::FindStretch, PullOverState::DriveToKerb},
    {PullOverState::FindStretch, PullOverState::Stop},
    {PullOverState::DriveToKerb, PullOverState::Slow},
    {PullOverState::DriveToKerb, PullOverState::FindStretch},
    {PullOverState::Slow, PullOverState::Stop},
    {PullOverState::Stop, PullOverState::FindStretch},
};

/// The nearer one, where a one-way street has two. Passengers always get the nearside.
Kerb kerbFor(const DriveContext& ctx) {
    const Lane& lane = ctx.lane();
    const bool hasTwo =
        lane.oncoming == 0 && ctx.map.authored.roads[lane.road].roadClass < RoadClass::Highway;
    const bool carries = ctx.type.carriesFares || ctx.mission->passengers > 0;
    return hasTwo && !carries && 2 * lane.fromKerb > lane.abreast - 1 ? Kerb::Offside : Kerb::Nearside;
}

Because isAtKerb(const PullOver& self, const DriveContext& ctx) {
    constexpr double kSlack = 0.17;  // m
    const auto gap =
        ctx.route.onRoad() && ctx.along() > ctx.type.tail()
            ? gapToKerb(ctx.map, ctx.vehicle.footprint(ctx.type), ctx.route.lanes[0], ctx.along(), self.kerb)
            : std::nullopt;
    return when(gap && *gap < ctx.missionTuning().kerbGap + kSlack, {Why::StandsAtKerb, {}, gap.value_or(0)});
}

/// What spoils the kerb from where the vehicle is to a place for its front axle.
Because flawOfStretch(const DriveContext& ctx, LaneIndex index, double until) {
    constexpr double kShortOfJunction = 6;  // m
    const Lane& lane = ctx.map.lanes[index];
    const double from = until - runToKerb(ctx, 0) - ctx.type.tail();
    if (until + ctx.type.overhang + kShortOfJunction > lane.length ||
        ctx.map.authored.roads[lane.road].roundabout) {
        return {Why::KerbNearsJunction, junctionId(lane.junction)};
    }
    for (const Occupant& one : ctx.around.occupancy.on(index)) {
        if (one.slot != ctx.slot && one.isObstacle() &&
            one.tail < until + ctx.type.overhang + roomToPullOut(ctx) &&
            one.nose > std::min(from, ctx.along())) {
            return {one.presence == Presence::Object ? Why::KerbIsWalled : Why::KerbIsTaken, one.id};
        }
    }
    const double reach = ctx.type.wheelbase + ctx.type.towedLength;
    return when(!isStraightEnough(ctx, until - ctx.along(), 5 * square(reach)), Why::KerbBends);
}

Step findStretch(PullOver& self, DriveContext& ctx) {
    constexpr float kSearchSpeed = 8;        // m/s, or half the limit
    constexpr double kLooksHarder = 15;      // s after which it slows, so that a shorter stretch will do
    constexpr double kToLeaveJunction = 60;  // s
    const bool onRoad = ctx.route.onRoad() && !ctx.lane().isTurn();
    const bool mayStop = !ctx.route.onRoad() ||
                         (onRoad && ctx.along() > ctx.type.tail() && ctx.route.leasedLine <= ctx.reading());
    if (ctx.secondsInState() > ctx.missionTuning().kerbSearch + (mayStop ? 0 : kToLeaveJunction)) {
        return fail({Why::FindsNoKerb, {}, ctx.secondsInState()});
    }
    const float searchSpeed = std::max(kSearchSpeed, onRoad ? ctx.lane().speedLimit / 2 : 0);
    ctx.child<RouteOwner>().speed =
        std::min(self.speed, searchSpeed / (ctx.secondsInState() > kLooksHarder ? 2 : 1));
    if (!onRoad || ctx.route.isOutOfLane() || glm::length(ctx.route.offset) > kOffRoute) {
        noteOption(ctx, PullOverState::DriveToKerb, Why::KerbNeedsLane, false);
        return stay();
    }
    self.kerb = kerbFor(ctx);
    if (const Because there = when(ctx.speed() < kStanding, isAtKerb(self, ctx))) {
        return go(PullOverState::Stop, there);
    }
    self.lane = laneAlong(ctx.map, ctx.route.lanes[0], self.kerb);
    const double toChange =
        std::abs(self.lane - ctx.route.lanes[0]) * (shortestChangeOf(ctx) + 2.5 * ctx.speed() + 2);
    const double run = std::max<double>(runToKerb(ctx, ctx.speed()) + 1,
                                        ctx.speed() * (0.5 + ctx.speed() / (2 * ctx.tuning.braking)));
    self.distance = static_cast<float>(ctx.along() + toChange + run);
    if (const Because flaw = flawOfStretch(ctx, self.lane, self.distance)) {
        noteOption(ctx, PullOverState::DriveToKerb, flaw, false);
        // A short block has room either to change lanes or to pull in, but not for both.
        ctx.seeksOuterLane = flaw.reason == Why::KerbNearsJunction && self.kerb == Kerb::Nearside;
        return stay();
    }
    self.spot = ctx.map.lanes[self.lane].pointAt(self.distance - ctx.type.axleAhead());
    return go(PullOverState::DriveToKerb, {Why::FoundKerb, {}, toChange + run});
}

Step driveToKerb(const PullOver& self, DriveContext& ctx) {
    const bool slows = ctx.state<PullOverState>() == PullOverState::Slow;
    const Lane& lane = ctx.map.lanes[self.lane];
    if (slows &&
        (ctx.childOutcome() != Outcome::Running || !ctx.route.onRoad() || ctx.route.lanes[0] != self.lane ||
         (ctx.speed() < kStanding && flawOfStretch(ctx, self.lane, self.distance)))) {
        return go(PullOverState::Stop, Why::HasStopped);
    }
    auto& goTo = ctx.child<GoTo>();
    goTo.target = self.spot;
    goTo.speed = std::min(self.speed, std::max(ctx.speed(), 5.0F));
    goTo.targetHasHeight = goTo.staysOnRoad = true;
    goTo.endsAt = self.kerb;
    const Vec2 along = lane.directionAt(self.distance);
    const double across = sideOf(ctx.map, self.kerb) * metresToKerb(ctx, lane);
    ctx.mission->resolve.aimAt(self.spot + Vec3(leftOf(along) * across, 0), along);
    if (slows) {
        return stay();
    }
    if (!ctx.route.onRoad() || !areAbreast(ctx.lane(), lane) || ctx.along() > self.distance) {
        return go(PullOverState::FindStretch, Why::MissedKerb);
    }
    if (const Because flaw = flawOfStretch(ctx, self.lane, self.distance); flaw.reason == Why::KerbIsTaken) {
        return go(PullOverState::FindStretch, flaw);
    }
    const double left = self.distance - ctx.along();
    return ctx.route.lanes[0] == self.lane && ctx.route.sidestep == Sidestep::Edge
               ? go(PullOverState::Slow, {Why::NearsTarget, {}, left})
               : stay();
}

Step update(PullOver& self, DriveContext& ctx) {
    constexpr double kSettling = 0.4;  // s
    const auto state = ctx.state<PullOverState>();
    if (state == PullOverState::FindStretch) {
        noteOption(ctx, state, Why::LooksForKerb, true);
        return ctx.childOutcome() == Outcome::Failed ? fail(ctx.childEnded()) : findStretch(self, ctx);
    }
    noteOption(ctx, state, self.kerb == Kerb::Offside ? Why::PullsOverOffside : Why::PullsOverNearside, true);
    if (state != PullOverState::Stop) {
        return driveToKerb(self, ctx);
    }
    ctx.child<Stop>().cause = ctx.mission->resolve.doing;
    if (ctx.secondsInState() < kSettling || ctx.speed() >= kStanding) {
        return stay();
    }
    const Because there = isAtKerb(self, ctx);
    return there ? done(there) : go(PullOverState::FindStretch, Why::MissedKerb);
}

}  // namespace

DESCRIBE_RECORD(PullOver, kPullOverFields);
const TaskType PullOver::kTask = describeTask<PullOver, DriveContext, update>(kPullOverTransitions);

}  // namespace backlot
