#include "core/driving/route/on_road.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/route/lane_choice.h"
#include "core/driving/route/planning.h"

namespace backlot {
namespace {

constexpr float kShortOfLine = 0.5F;  // m between the nose and a stop line

/// Metres of route to keep planned: enough to stop in, and to warn a junction ten seconds ahead.
double horizonOf(const DriveContext& ctx) {
    return 40 + 10 * ctx.speed();
}

void approachLine(const RouteOwner& self, DriveContext& ctx, const LookAhead& ahead, SpeedCap& cap) {
    const auto toLine = static_cast<float>(ahead.line - ctx.nose());
    if (toLine > horizonOf(ctx)) {
        return;
    }
    const LaneIndex turn = ctx.route.lanes[ahead.linePosition];
    const Because& answer = ctx.route.answer;
    cap.lowerTo(ctx.driver().toStopIn(toLine - kShortOfLine),
                isRefusal(answer)
                    ? answer
                    : Because(Why::NearsJunction, junctionId(ctx.map.lanes[turn].junction), toLine));
    // It asks a little before it would have to brake, so that a free junction never slows it.
    ctx.thought.askWithin = 6 + ctx.speed() * (0.8F + ctx.slice + ctx.speed() / (2 * ctx.tuning.braking));
    ctx.thought.lineAt = ahead.line;
    ctx.thought.turn = turn;
    ctx.thought.waited = self.waited;
    if (toLine > 0) {
        ctx.thought.grant = ahead.line - ctx.type.overhang - std::min(toLine, 0.1F);
    }
}

/// The first reading of its nose at which the road is not loaded. It clears a junction that it has leave to
/// cross, and enters none that it could not.
double unloadedAt(const DriveContext& ctx, const LookAhead& ahead) {
    constexpr double kStep = 4;  // m
    const Route& route = ctx.route;
    double clear = ctx.nose();
    double start = route.laneStart;
    for (std::uint32_t i = 0; i < route.count; start += ctx.map.lanes[route.lanes[i++]].length) {
        if (const Lane& lane = ctx.map.lanes[route.lanes[i]]; lane.needsLease && route.mayCross(start)) {
            clear = std::max(clear, start + lane.length + ctx.type.overallLength() + 1);
        }
    }
    const double beyondLine = ahead.line < ctx.nose() + horizonOf(ctx)
                                  ? ahead.line + ctx.map.lanes[route.lanes[ahead.linePosition]].length +
                                        ctx.type.overallLength() + kStep
                                  : -kInfinity;
    const double until = std::min(
        ahead.end, std::max(ctx.nose() + 2 * kStep + stoppingDistance(ctx.speed(), ctx.tuning), beyondLine));
    // At whole steps of the reading, so that the place does not creep as it comes nearer.
    for (auto step = std::llround(std::ceil(clear / kStep)); static_cast<double>(step) * kStep < until;
         ++step) {
        const double reading = static_cast<double>(step) * kStep;
        if (!ctx.around.state.streaming.isLoaded(Vec2(route.pointAt(ctx.map, reading)), ctx.now())) {
            return std::min(std::max(reading - kStep, clear), ahead.line - 2 * kShortOfLine);
        }
    }
    return kInfinity;
}

/// Metres ahead of the front axle. A near point keeps it on a bend, and a far one brings it back gently.
double aimAhead(const DriveContext& ctx) {
    const double astray = ctx.body ? std::max(0.0F, glm::length(Vec2f(ctx.route.offset)) - 0.3F) : 0;
    return 0.7 + 0.1 * ctx.speed() + 2.5 * astray;
}

Because reasonForEnd(const DriveContext& ctx, double toEnd) {
    const Lane& last = ctx.map.lanes[ctx.route.last()];
    const bool closed = std::ranges::any_of(ctx.map.after(last), [&](const Lane& turn) {
        return ctx.around.isClosed(ctx.map.lanes[turn.firstNext]);
    });
    return closed ? Because(Why::RoadClosed, junctionId(last.junction)) : Because(Why::RoadEnds, {}, toEnd);
}

}  // namespace

double slideOfGoal(const RouteOwner& self, const DriveContext& ctx) {
    if (self.goalLane == kNoLane || !self.stopsShort || self.leavesRoad) {
        return 0;
    }
    const Lane& lane = ctx.map.lanes[self.goalLane];
    // One that is going the other way has to think again about turning round.
    if (glm::dot(lane.directionAt(self.goalDistance), Vec2(ctx.vehicle.forward)) < -0.5) {
        return 0;
    }
    const double moved = glm::dot(Vec2(self.target - self.plannedFor), lane.directionAt(self.goalDistance));
    const double room = lane.length - ctx.type.overhang - kShortOfLine - self.goalDistance;
    return std::max(0.0, std::min(moved, room));
}

LookAhead planAndLook(RouteOwner& self, DriveContext& ctx) {
    const Route& route = ctx.route;
    const LaneSpot goal{self.goalLane, self.goalDistance + slideOfGoal(self, ctx)};
    const LookAhead ahead = lookAhead(ctx, self.speed, goal);
    // A change of lanes is planned as soon as it is on the lane, however long that is.
    const bool usedUp = ahead.end < ctx.nose() + horizonOf(ctx) || (goal.lane != kNoLane && route.count == 1);
    if (!usedUp || ahead.goal < kInfinity || route.count + 2 > Route::kWindow || route.wanted != kNoLane) {
        return ahead;
    }
    if (goal.lane == kNoLane) {
        wanderOn(ctx, ctx.nose() + horizonOf(ctx));
    } else if (!planTo(ctx, goal, {self.blockedRoad, self.setback == Setback::MissedLane})) {
        self.hindrance = Why::TargetUnreachable;
        self.goalLane = kNoLane;
    }
    return lookAhead(ctx, self.speed, goal);
}

float chooseSpeed(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead) {
    SpeedCap cap = ahead.cap;
    if (ahead.line < ahead.goal) {
        approachLine(self, ctx, ahead, cap);
    }
    if (ahead.goal < kInfinity) {
        const auto left = static_cast<float>(ahead.goal - ctx.reading());
        cap.lowerTo(ctx.driver().toStopIn(left), {Why::NearsTarget, {}, left});
        ctx.presence = cap.because.reason == Why::NearsTarget ? std::max(ctx.presence, Presence::Stopping)
                                                              : ctx.presence;
    } else if (const double toEnd = ahead.end - ctx.nose();
               toEnd < horizonOf(ctx) &&
               !(ctx.vehicle.isAmbient() && ctx.map.lanes[ctx.route.last()].isExit)) {
        cap.lowerTo(ctx.driver().toStopIn(static_cast<float>(toEnd) - kShortOfLine),
                    reasonForEnd(ctx, toEnd));
    }
    if (const double at = ctx.around.state.streaming.isOn() ? unloadedAt(ctx, ahead) : kInfinity;
        at < ahead.goal) {
        const auto left = static_cast<float>(at - ctx.nose());
        // Even at a standstill, this comes before any other reason.
        if (const float most = ctx.driver().gently(ctx.driver().toStopIn(left)); most <= cap.speed) {
            cap = {most, {Why::RegionUnloaded, {}, std::max(left, 0.0F)}};
        }
        ctx.thought.blockedAt = std::min(ctx.thought.blockedAt, at);
    }
    ctx.indicator = ahead.indicator;
    chooseLane(self, ctx, ahead, cap);
    if (self.endsAt != Kerb::None) {
        pullInAt(ctx, {self.goalLane, self.goalDistance}, self.endsAt);
    }
    if (self.errand == Errand::Halt) {
        ctx.thought.blockedAt = ctx.reading();
        ctx.indicator = Indicator::Off;
    }
    self.limiter = cap.because;
    return cap.speed;
}

const Because& drive(RouteOwner& self, DriveContext& ctx, const LookAhead& ahead) {
    const float speed = chooseSpeed(self, ctx, ahead);
    auto& avoidance = ctx.child<Avoidance>();
    avoidance.point = Vec2(ctx.route.pointAt(ctx.map, ctx.reading() + aimAhead(ctx)));
    avoidance.speed = speed;
    avoidance.reach = static_cast<float>(std::min<double>(ahead.goal - ctx.reading(), Avoidance::kNoGoal));
    return self.limiter;
}

void halt(RouteOwner& self, DriveContext& ctx) {
    ctx.thought.blockedAt = ctx.reading();
    if (!ctx.route.onRoad() || ctx.speed() < kStanding) {
        auto& writer = ctx.child<ControlWriter>();
        writer.point = Vec2(ctx.vehicle.pointAhead(ctx.type.length));
        writer.speed = ctx.driver().gently(0);
        return;
    }
    RouteOwner halting{.speed = 0, .errand = Errand::Halt};
    drive(halting, ctx, planAndLook(halting, ctx));
    self.limiter = self.hindrance ? self.hindrance : halting.limiter;
}

}  // namespace backlot
