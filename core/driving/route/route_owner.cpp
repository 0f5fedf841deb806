#include "core/driving/route/route_owner.h"

#include "core/driving/manoeuvres/timed_action.h"
#include "core/driving/route/at_junction.h"
#include "core/driving/route/cruising.h"
#include "core/driving/route/off_road.h"
#include "core/driving/route/on_road.h"
#include "core/driving/route/pulling_out.h"
#include "core/driving/route/way_finding.h"

namespace backlot {
namespace {

using State = RouteOwner::State;

constexpr Field kRouteOwnerFields[] = {
    FIELD(RouteOwner, limiter, "What sets the speed that it hands down"),
    FIELD(RouteOwner, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(RouteOwner, goalLane, Unit::Lane,
          "The lane on which it will stand at its target, or join the road"),
    FIELD(RouteOwner, goalDistance, Unit::Metres, "How far along that lane"),
    FIELD(RouteOwner, waited, Unit::Seconds, "Time spent waiting at the next junction, or to leave its lane"),
    FIELD(RouteOwner, leaderSpeed, Unit::MetresPerSecond, "Of a slow vehicle ahead, when it began to wait"),
    FIELD(RouteOwner, asksFor, Unit::Lane, "The lane by which it wants to pass an obstacle"),
    FIELD(RouteOwner, waitingFor, "The last reason recorded for stopping"),
    FIELD(RouteOwner, errand, "What it is asked to do"),
    FIELD(RouteOwner, setback, "What the next search has to allow for"),
    FIELD(RouteOwner, failures, "Setbacks since it was last well under way"),
    FIELD(RouteOwner, targetHasHeight, "The target names a floor"),
    FIELD(RouteOwner, wanders, "Where no road leads to its target, it wanders"),
    FIELD(RouteOwner, staysOnRoad, "It ends on the road nearest to its target"),
    FIELD(RouteOwner, hindrance, "Why it cannot go on, change lanes or overtake"),
    FIELD(RouteOwner, target, Unit::Metres, "The place to reach, if that is its errand"),
    FIELD(RouteOwner, plannedFor, Unit::Metres, "Where that was when it chose its way"),
    FIELD(RouteOwner, blockedRoad, "Index of a road on which it found no way past; -1 for none"),
    FIELD(RouteOwner, stopsShort, "The target is an entity, which it must not drive into"),
    FIELD(RouteOwner, leavesRoad, "Its goal on the road is only where it turns off"),
    FIELD(RouteOwner, endsAt, "The kerb that it pulls in to at its goal"),
    FIELD(RouteOwner, takesAnyRoad, "If no route leads to the road nearest its target, the next will do"),
};

constexpr Transition kRouteOwnerTransitions[] = {
    {State::FindRoute, State::Cruise},
    {State::FindRoute, State::GoToStraightLine},
    {State::FindRoute, State::GoToNavmesh},
    {State::FindRoute, State::GetToRoadUsingNavmesh},
    {State::FindRoute, State::WaitBeforeMovingAgain},
    {State::FindRoute, State::Stop},
    {State::Cruise, State::FindRoute},
    {State::Cruise, State::StopForJunction},
    {State::Cruise, State::PauseForUnloadedNodes},
    {State::Cruise, State::WaitBeforeMovingAgain},
    {State::Cruise, State::Stop},
    {State::StopForJunction, State::StopForJunction},
    {State::StopForJunction, State::Cruise},
    {State::StopForJunction, State::RevEngine},
    {State::RevEngine, State::Burnout},
    {State::RevEngine, State::Cruise},
    {State::Burnout, State::Cruise},
    {State::PauseForUnloadedNodes, State::Cruise},
    {State::WaitBeforeMovingAgain, State::FindRoute},
    {State::GoToStraightLine, State::FindRoute},
    {State::GoToStraightLine, State::WaitBeforeMovingAgain},
    {State::GoToNavmesh, State::FindRoute},
    {State::GoToNavmesh, State::WaitBeforeMovingAgain},
    {State::GetToRoadUsingNavmesh, State::FindRoute},
    {State::GetToRoadUsingNavmesh, State::WaitBeforeMovingAgain},
};

Step findRoute(RouteOwner& self, DriveContext& ctx) {
    const Step step = self.errand == Errand::Halt && !ctx.route.onRoad() ? stay() : chooseWay(self, ctx);
    const auto next = static_cast<State>(step.next);
    if (next == State::Cruise) {
        self.hindrance = {};
        drive(self, ctx, planAndLook(self, ctx));
    } else {
        halt(self, ctx);
    }
    if (next >= State::GoToStraightLine && next <= State::GetToRoadUsingNavmesh) {
        ctx.manoeuvre = Manoeuvre::OffRoad;
    }
    self.setback = step.stays() || next == State::WaitBeforeMovingAgain ? self.setback : Setback::None;
    return step;
}

Step pause(RouteOwner& self, DriveContext& ctx) {
    const bool paused = drive(self, ctx, planAndLook(self, ctx)).reason == Why::RegionUnloaded;
    return paused || ctx.secondsInState() < 0.5 ? stay() : go(State::Cruise, Why::RegionLoaded);
}

/// If it is too close to pull out, it uses the time to back up.
Step waitToMove(RouteOwner& self, DriveContext& ctx) {
    constexpr float kBackingSpeed = 1.2F;  // m/s
    const float seconds = 1.0F + 2.0F * static_cast<float>(std::min<int>(self.failures, 3));
    self.limiter = self.hindrance;
    if (pullOut(self, ctx)) {
        return stay();
    }
    if (self.hindrance.reason == Why::TooCloseToPass && ctx.childOutcome() == Outcome::Running &&
        ctx.route.onRoad()) {
        auto& action = ctx.child<TimedAction>();
        action.kind = TimedKind::Reverse;
        action.speed = kBackingSpeed;
        action.seconds = 0.3F + (self.hindrance.value + 0.5F) / kBackingSpeed;
        action.keepsLane = true;
        return stay();
    }
    self.hindrance = self.hindrance.reason == Why::TooCloseToPass
                         ? Because(Why::HasBackedUp, self.hindrance.other)
                         : self.hindrance;
    halt(self, ctx);
    ctx.presence = self.setback == Setback::Stuck ? Presence::Parked : ctx.presence;
    return ctx.secondsInState() > seconds ? go(State::FindRoute, {Why::TriesAgain, {}, ctx.secondsInState()})
                                          : stay();
}

/// It cannot go on: it brakes, and then fails.
Step stop(RouteOwner& self, DriveContext& ctx) {
    self.limiter = self.hindrance;
    ctx.presence = Presence::Stopping;
    halt(self, ctx);
    return ctx.speed() < kStanding ? fail(self.hindrance) : stay();
}

Step update(RouteOwner& self, DriveContext& ctx) {
    switch (ctx.state<State>()) {
    case State::FindRoute:
        return findRoute(self, ctx);
    case State::Cruise:
        return cruise(self, ctx);
    case State::StopForJunction:
        return stopForJunction(self, ctx);
    case State::WaitBeforeMovingAgain:
        return waitToMove(self, ctx);
    case State::GoToStraightLine:
    case State::GoToNavmesh:
        return driveToTarget(self, ctx);
    case State::GetToRoadUsingNavmesh:
        return getToRoad(self, ctx);
    case State::Burnout:
    case State::RevEngine:
        return showOff(self, ctx);
    case State::PauseForUnloadedNodes:
        return pause(self, ctx);
    case State::Stop:
        return stop(self, ctx);
    }
    return stay();
}

}  // namespace

DESCRIBE_RECORD(RouteOwner, kRouteOwnerFields);

const TaskType RouteOwner::kTask = describeTask<RouteOwner, DriveContext, update>(kRouteOwnerTransitions);

}  // namespace backlot
