#include "core/driving/route/cruising.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/avoidance/leader.h"
#include "core/driving/route/off_road.h"
#include "core/driving/route/on_road.h"
#include "core/driving/route/planning.h"
#include "core/driving/route/sidestep.h"

namespace backlot {
namespace {

using State = RouteOwner::State;

/// At its goal, or behind a vehicle that stands on it.
bool isThere(const RouteOwner& self, const DriveContext& ctx, double goal) {
    constexpr double kThere = 0.3;     // m
    constexpr double kJustBehind = 4;  // m
    const Leader leader = findLeader(ctx, ctx.nose(), goal + ctx.type.overhang);
    const bool stays = leader.occupant && leader.occupant->isObstacle() && leader.occupant->speed < kStanding;
    return goal - ctx.reading() < kThere ||
           (stays && leader.tail() < ctx.nose() + kJustBehind && !hasTargetMoved(self, ctx) &&
            goal - ctx.type.axleAhead() < leader.laneStart + leader.occupant->nose);
}

bool hasRoomToBackUp(const DriveContext& ctx, float metres) {
    const double tail = ctx.along() - ctx.type.tail();
    bool room = tail > metres;
    forEachBehind(ctx, ctx.route.lanes[0], tail, [&](const Occupant& behind, float gap) {
        room = room && gap > metres + 1 + stoppingDistance(behind.speed, ctx.tuning);
    });
    return room;
}

/// As after parallel parking: what is behind it will not move either.
bool isBoxedIn(const DriveContext& ctx, float metres) {
    bool boxed = false;
    forEachBehind(ctx, ctx.route.lanes[0], ctx.along() - ctx.type.tail(),
                  [&](const Occupant& behind, float gap) {
                      boxed = boxed || (gap < metres + 1 && behind.presence >= Presence::Parked &&
                                        behind.isObstacle() && behind.presence != Presence::MakesWay);
                  });
    return boxed && !ctx.vehicle.isAmbient();
}

/// It steers round freely if there is room to straighten up beyond the obstacle.
Step dealWithCrampedGoal(RouteOwner& self, DriveContext& ctx, const Occupant& obstacle) {
    constexpr float kLooks = 4;      // s
    constexpr float kPatience = 15;  // s
    const bool fits = self.goalLane == obstacle.lane && self.endsAt == Kerb::None && self.failures == 0 &&
                      self.goalDistance - obstacle.nose > 2.5 * ctx.type.overallLength();
    if (fits && self.waited > kLooks) {
        return failedWith(self, ctx, Setback::Cramped, self.hindrance);
    }
    return self.waited > kPatience ? go(State::Stop, self.hindrance) : stay();
}

/// What it does about something that it stands behind and cannot pass.
Step dealWithObstacle(RouteOwner& self, DriveContext& ctx) {
    constexpr float kPatience = 15;  // s
    const Because hindrance = self.hindrance;
    const Occupant* obstacle = firstBeyond(ctx, ctx.route.lanes[0], ctx.along());
    if (!obstacle || !obstacle->isObstacle()) {
        return stay();
    }
    if (hindrance.reason == Why::TooCloseToPass) {
        if (isBoxedIn(ctx, hindrance.value + 1)) {
            self.goalLane = ctx.route.lanes[0];
            self.goalDistance = static_cast<float>(ctx.along() + ctx.type.length);
            return failedWith(self, ctx, Setback::Stuck, {Why::IsBoxedIn, hindrance.other});
        }
        ctx.presence = Presence::Parked;  // Those behind must go round first.
        return hasRoomToBackUp(ctx, hindrance.value + 1) ? failedWith(self, ctx, Setback::None, hindrance)
                                                         : stay();
    }
    if (hindrance.reason == Why::NoRoomAtTarget) {
        return dealWithCrampedGoal(self, ctx, *obstacle);
    }
    const bool forGood = hindrance.reason == Why::TooNarrowToPass || hindrance.reason == Why::NoRoomToChange;
    if (!forGood || self.waited < kPatience || obstacle->presence < Presence::Parked) {
        return stay();
    }
    // A vehicle may yet be driven away, but an object will not.
    const bool mayTurnRound = ctx.lane().oncoming > 0;
    if (obstacle->presence == Presence::Object && self.errand == Errand::Reach &&
        (!mayTurnRound || self.failures > 0)) {
        return go(State::Stop, hindrance);
    }
    self.blockedRoad = mayTurnRound ? ctx.lane().road : self.blockedRoad;
    return mayTurnRound ? failedWith(self, ctx, Setback::Blocked, hindrance) : stay();
}

/// What has come to stay in the way of a change of lanes, which cannot be planned again.
EntityId blockerOfChange(const DriveContext& ctx) {
    constexpr Frame kPatience = 8 * kFramesPerSecond;
    const auto* avoidance = ctx.find<Avoidance>();
    if (ctx.route.sidestep != Sidestep::Change || ctx.now() - ctx.thought.movedAt < kPatience ||
        avoidance == nullptr) {
        return {};
    }
    const auto blocks = [&](const Occupant& one) {
        return one.id == avoidance->limiter.other &&
               (one.presence == Presence::Parked || one.presence == Presence::Wreck);
    };
    for (const LaneIndex lane : {ctx.route.lanes[0], ctx.route.shift.beside}) {
        if (lane != kNoLane && std::ranges::any_of(ctx.around.occupancy.on(lane), blocks)) {
            return avoidance->limiter.other;
        }
    }
    return {};
}

/// It has come to a stand while it cruises.
Step stand(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead) {
    const Because limiter = self.limiter;
    if (ahead.goal < kInfinity && isThere(self, ctx, ahead.goal)) {
        return done({Why::Arrived, {}, glm::distance(Vec2(ctx.vehicle.position), Vec2(self.target))});
    }
    if ((limiter.reason == Why::RoadEnds || limiter.reason == Why::RoadClosed) &&
        ahead.end - ctx.nose() < 1) {
        // A closed road may open again, and a one-way road leaves it no choice but to wait for that.
        const bool waits =
            limiter.reason == Why::RoadClosed && (self.failures == 0 || ctx.lane().oncoming == 0);
        return failedWith(self, ctx, waits ? Setback::None : Setback::Blocked, limiter);
    }
    if (const EntityId blocker = blockerOfChange(ctx)) {
        return failedWith(self, ctx, Setback::Stuck, {Why::GivesUpSidestep, blocker});
    }
    return self.hindrance ? dealWithObstacle(self, ctx) : stay();
}

}  // namespace

Because reasonToReplan(RouteOwner& self, const DriveContext& ctx) {
    constexpr Frame kWandersFor = 10 * kFramesPerSecond;
    const Route& route = ctx.route;
    if (self.hindrance.reason == Why::MissedLane || self.hindrance.reason == Why::TargetUnreachable) {
        self.setback = self.hindrance.reason == Why::MissedLane ? Setback::MissedLane : Setback::None;
        ++self.failures;
        return self.hindrance;
    }
    for (std::uint32_t i = ctx.around.state.closedRoads.empty() ? route.count : committedLanes(ctx);
         i < route.count; ++i) {
        if (const Lane& lane = ctx.map.lanes[route.lanes[i]]; ctx.around.isClosed(lane)) {
            return {Why::RoadClosed, junctionId(lane.startJunction)};
        }
    }
    if (self.errand != Errand::Reach) {
        return {};
    }
    return self.goalLane == kNoLane && ctx.isDue(kWandersFor)
               ? Because(Why::TriesAgain, {}, secondsOf(kWandersFor))
               : hasTargetMoved(self, ctx);
}

Step cruise(RouteOwner& self, DriveContext& ctx) {
    constexpr float kWellUnderWay = 5;     // m/s
    constexpr double kTurnsOffWithin = 6;  // m of its goal
    if (ctx.childOutcome() == Outcome::Failed) {
        return failedWith(self, ctx, Setback::Stuck, ctx.childEnded());
    }
    const LookAhead ahead = planAndLook(self, ctx);
    const Because& limiter = drive(self, ctx, ahead);
    if (const Because because = reasonToReplan(self, ctx); because && !ctx.plan) {
        return go(State::FindRoute, because);
    }
    if (self.leavesRoad && ahead.goal - ctx.reading() < kTurnsOffWithin + ctx.type.length &&
        ctx.speed() < kWellUnderWay) {
        self.setback = Setback::AtRoadside;
        return go(State::FindRoute,
                  {Why::NearestToTarget, {}, glm::distance(ctx.vehicle.position, self.plannedFor)});
    }
    if (isRefusal(ctx.route.answer) && limiter.reason == ctx.route.answer.reason) {
        self.waitingFor = limiter.reason;
        self.waited = 0;
        return go(State::StopForJunction, limiter);
    }
    if (limiter.reason == Why::RegionUnloaded) {
        return go(State::PauseForUnloadedNodes, limiter);
    }
    self.failures = ctx.speed() > kWellUnderWay ? 0 : self.failures;
    return ctx.speed() < kStanding ? stand(self, ctx, ahead) : stay();
}

}  // namespace backlot
