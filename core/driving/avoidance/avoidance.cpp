#include "core/driving/avoidance/avoidance.h"

#include "core/driving/avoidance/vicinity.h"
#include "core/driving/avoidance/weaving.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/manoeuvres/three_point_turn.h"

namespace backlot {
namespace {

using State = Avoidance::State;

constexpr Field kAvoidanceFields[] = {
    FIELD(Avoidance, point, Unit::Metres, "The point that the route hands down"),
    FIELD(Avoidance, speed, Unit::MetresPerSecond, "The speed that the route hands down"),
    FIELD(Avoidance, reach, Unit::Metres, "How far it has to go; nothing beyond matters"),
    FIELD(Avoidance, limiter, "What lowers the speed, if anything"),
    FIELD(Avoidance, safeSpeed, Unit::MetresPerSecond, "The speed that is safe behind what is ahead"),
    FIELD(Avoidance, stuckFor, Unit::Seconds, "Time for which its body has not answered the throttle"),
    FIELD(Avoidance, heldFor, Unit::Seconds, "Time for which the player's ped has stood in its way"),
    FIELD(Avoidance, turnsTried, "Three-point turns since it was last well under way"),
    FIELD(Avoidance, touching, "It overlaps the vehicle ahead"),
    FIELD(Avoidance, weaves,
          "The point names a line beside its quarry's track, which it takes if that is free"),
    PADDING(Avoidance, padding),
};

constexpr Transition kAvoidanceTransitions[] = {
    {State::GoToPoint, State::ThreePointTurn},   {State::ThreePointTurn, State::GoToPoint},
    {State::GoToPoint, State::WaitForTraffic},   {State::WaitForTraffic, State::GoToPoint},
    {State::GoToPoint, State::WaitForPed},       {State::WaitForPed, State::GoToPoint},
    {State::GoToPoint, State::TemporarilyBrake}, {State::TemporarilyBrake, State::GoToPoint},
    {State::GoToPoint, State::Swerve},           {State::Swerve, State::GoToPoint},
};

constexpr float kUnderWay = 0.5F;  // m/s
constexpr float kSharp = 4;        // m/s²

void watchProgress(Avoidance& self, const DriveContext& ctx, Outlook& outlook) {
    constexpr float kStuckAfter = 3;    // s
    constexpr float kWellUnderWay = 4;  // m/s
    const bool inVain = ctx.isObeyed() && outlook.cap.speed > kUnderWay && ctx.speed() < kUnderWay / 2 &&
                        (ctx.vehicle.controls.throttle > 0 || self.stuckFor > 0);
    self.stuckFor = inVain ? self.stuckFor + ctx.slice : 0;
    self.turnsTried = ctx.speed() > kWellUnderWay ? 0 : self.turnsTried;
    if (self.stuckFor > kStuckAfter) {
        outlook.turnFor = {Why::Stuck, {}, self.stuckFor};
    }
}

/// A chase can leave a body well off its lane, where the lane does not show what stands before its nose.
void watchWayToLane(const DriveContext& ctx, Outlook& outlook) {
    constexpr double kLooks = 6;   // m
    constexpr float kKept = 2.5F;  // m in which to steer round it
    const Vicinity vicinity(ctx.around.rules, ctx.around.state, ctx.around.vehicles, ctx.vehicle, 2 * kLooks,
                            ctx.around.workers);
    const Probe probe =
        vicinity.towards(unitOr(outlook.point - Vec2(frontAxleOf(ctx.vehicle, ctx.type))), kLooks);
    if (!probe.blocker) {
        return;
    }
    const Because blocked(Why::WaitsBehind, probe.blocker, probe.clear);
    outlook.cap.lowerTo(ctx.driver().toStopIn(static_cast<float>(probe.clear) - kKept), blocked);
    if (!probe.blockerMoves && probe.clear < kKept + 0.5 && ctx.speed() < kStanding) {
        outlook.turnFor = blocked;
    }
}

Outlook look(Avoidance& self, DriveContext& ctx) {
    Outlook outlook{self.point, {self.speed, {}}};
    if (ctx.route.onRoad()) {
        followTraffic(self, ctx, outlook);
        if (ctx.mission != nullptr && ctx.body && glm::length(ctx.route.offset) > kOffRoute) {
            watchWayToLane(ctx, outlook);
        }
    } else if (self.weaves) {
        weave(self, ctx, outlook);
    } else {
        steerInTheOpen(self, ctx, outlook);
    }
    if (ctx.around.senses.lookout) {
        keepClearOfWalkers(self, ctx, outlook);
    }
    if (ctx.body) {
        watchProgress(self, ctx, outlook);
    }
    return outlook;
}

bool isForWalker(const Because& because) {
    return because.reason == Why::BrakesForUnit || because.reason == Why::Honks ||
           because.reason == Why::Nudges;
}

Step goToPoint(Avoidance& self, const DriveContext& ctx, const Outlook& outlook) {
    const int mostTurns = ctx.route.onRoad() ? 1 : 4;
    constexpr float kSlowEnoughToTurn = 2.5F;  // m/s
    const SpeedCap& cap = outlook.cap;
    if (outlook.turnFor && ctx.speed() < kSlowEnoughToTurn) {
        self.limiter = outlook.turnFor;
        self.stuckFor = 0;
        return ++self.turnsTried > mostTurns ? fail(outlook.turnFor)
                                             : go(State::ThreePointTurn, outlook.turnFor);
    }
    if (outlook.swerveFor) {
        return go(State::Swerve, outlook.swerveFor);
    }
    if (!cap.because || outlook.turnFor) {
        return stay();
    }
    if (const float braking = (ctx.speed() - cap.speed) / ctx.slice; braking > kSharp && ctx.speed() > 2) {
        return go(State::TemporarilyBrake, {Why::BrakesSharply, cap.because.other, braking});
    }
    return cap.speed < kUnderWay
               ? go(isForWalker(cap.because) ? State::WaitForPed : State::WaitForTraffic, cap.because)
               : stay();
}

Step turn(const Avoidance& self, DriveContext& ctx) {
    constexpr double kWellAhead = 10;  // m along its lane
    if (const Outcome outcome = ctx.childOutcome(); outcome != Outcome::Running) {
        ctx.child<ControlWriter>() = {.point = self.point, .speed = ctx.speed()};
        return outcome == Outcome::Done ? go(State::GoToPoint, ctx.childEnded()) : fail(ctx.childEnded());
    }
    auto& turn = ctx.child<ThreePointTurn>();
    turn.point =
        ctx.route.onRoad() ? Vec2(ctx.route.pointAt(ctx.map, ctx.reading() + kWellAhead)) : self.point;
    turn.backsOff = self.limiter.reason != Why::FacesAway;
    ctx.thought.blockedAt = ctx.reading();
    return stay();
}

Step update(Avoidance& self, DriveContext& ctx) {
    const auto state = ctx.state<State>();
    if (state == State::ThreePointTurn) {
        return turn(self, ctx);
    }
    Outlook outlook = look(self, ctx);
    SpeedCap& cap = outlook.cap;
    if (state == State::TemporarilyBrake && !self.weaves) {
        cap.lowerTo(ctx.speed(), self.limiter);  // It stays off the throttle.
    }
    ctx.keepsToKerb |= state == State::Swerve;
    ctx.horn |= state == State::Swerve;
    self.safeSpeed = cap.speed;
    self.limiter = cap.because;
    auto& writer = ctx.child<ControlWriter>();
    writer.point = outlook.point;
    writer.speed = cap.speed;

    bool over = !cap.because || ctx.speed() > 2 * kUnderWay || outlook.turnFor || outlook.swerveFor;
    switch (state) {
    case State::GoToPoint:
        return goToPoint(self, ctx, outlook);
    case State::TemporarilyBrake:
        over =
            outlook.swerveFor || (ctx.secondsInState() > 1 && ctx.speed() - cap.speed < kSharp * ctx.slice);
        break;
    case State::Swerve:
        over = !outlook.swerveFor && ctx.secondsInState() > 1.5;
        break;
    default:
        break;
    }
    return over ? go(State::GoToPoint, cap.because ? cap.because : Why::WayIsClear) : stay();
}

}  // namespace

DESCRIBE_RECORD(Avoidance, kAvoidanceFields);

const TaskType Avoidance::kTask = describeTask<Avoidance, DriveContext, update>(kAvoidanceTransitions);

}  // namespace backlot
