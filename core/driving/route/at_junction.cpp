#include "core/driving/route/at_junction.h"

#include "core/driving/control/control_writer.h"
#include "core/driving/route/cruising.h"
#include "core/driving/route/on_road.h"
#include "core/driving/traffic/exit_room.h"

namespace backlot {
namespace {

using State = RouteOwner::State;

/// Takes another turn if its exit is full and it only wanders, or if it is in a ring of waiting vehicles.
/// Returns why, if it does.
Because tryAnotherTurn(const RouteOwner& self, DriveContext& ctx) {
    Route& route = ctx.route;
    LaneIndex turn = std::exchange(route.detour, kNoLane);
    const bool tired = self.errand == Errand::Wander && self.waited > ctx.tuning.patienceForExit &&
                       ctx.isDue(kFramesPerSecond);
    const std::uint32_t position = turn != kNoLane || tired ? lookAhead(ctx, 0, {}).linePosition : 0;
    if (position == 0 || position + 2 > Route::kWindow) {
        return {};
    }
    const Because because = turn != kNoLane ? Because(Why::Detours, junctionId(ctx.map.lanes[turn].junction))
                                            : Because(Why::TriesAnotherWay, {}, self.waited);
    turn = turn != kNoLane ? turn : turnWithRoom(ctx.around, ctx.type, route.lanes[position]);
    if (turn != kNoLane && ctx.map.lanes[turn].from == route.lanes[position - 1]) {
        route.cutAt(position);
        route.lanes[route.count++] = turn;
        route.lanes[route.count++] = ctx.map.lanes[turn].firstNext;
        ctx.note(EventKind::Notice, because);
        return because;
    }
    return {};
}

bool seesGreenComing(const DriveContext& ctx, const LookAhead& ahead) {
    constexpr Frame kWithin = 2 * kFramesPerSecond;
    const Lane& turn = ctx.map.lanes[ctx.route.lanes[ahead.linePosition]];
    return ctx.speed() < kStanding && ahead.line - ctx.nose() < 2 &&
           ctx.map.junctions[turn.junction].signalAt(turn.signalGroup, ctx.now() + kWithin) == Signal::Green;
}

}  // namespace

Step stopForJunction(RouteOwner& self, DriveContext& ctx) {
    const Because answer = ctx.route.answer;
    const bool signalled = answer.reason == Why::RedLight || answer.reason == Why::AmberLight;
    const float waited = self.waited + (ctx.speed() < 1 && !signalled ? ctx.sinceLastThought() : 0);
    const Because turnsAway = answer.reason == Why::ExitFull ? tryAnotherTurn(self, ctx) : Because();
    const LookAhead ahead = planAndLook(self, ctx);
    const Because& limiter = drive(self, ctx, ahead);
    // The refusal that still holds it is of a turn that it no longer wants.
    self.limiter = turnsAway ? turnsAway : limiter;
    self.waited = waited;
    if (const Because replan = reasonToReplan(self, ctx); !isRefusal(answer) || replan || ctx.plan) {
        self.waited = 0;
        self.waitingFor = Why::None;
        return go(State::Cruise, answer.reason == Why::None ? limiter : answer);
    }
    if (ctx.temperament.isReckless() && answer.reason == Why::RedLight && seesGreenComing(ctx, ahead)) {
        return go(State::RevEngine, Why::Revs);
    }
    // Recorded at most once a second, since a stream of crossing cars changes the reason with each car.
    if (answer.reason != self.waitingFor && ctx.secondsInState() >= 1) {
        self.waitingFor = answer.reason;
        return go(State::StopForJunction, answer);
    }
    return stay();
}

Step showOff(RouteOwner& self, DriveContext& ctx) {
    constexpr double kBurnsFor = 0.8;  // s
    constexpr float kWild = 0.9F;
    const Because answer = ctx.route.answer;
    const bool burns = ctx.state<State>() == State::Burnout;
    chooseSpeed(self, ctx, planAndLook(self, ctx));
    self.limiter = burns ? Why::BurnsOut : Why::Revs;
    const bool blips = std::fmod(ctx.secondsInState(), 0.6) < 0.3;
    ctx.child<ControlWriter>() = {.point = Vec2(ctx.vehicle.pointAhead(ctx.type.length)),
                                  .revs = burns ? 1 : (blips ? 0.7F : 0.1F)};
    if (burns) {
        return ctx.secondsInState() > kBurnsFor ? go(State::Cruise, Why::PullsAway) : stay();
    }
    if (answer.reason == Why::MayEnter && ctx.temperament.aggression >= kWild) {
        return go(State::Burnout, Why::BurnsOut);
    }
    return answer.reason == Why::RedLight ? stay() : go(State::Cruise, answer ? answer : Why::PullsAway);
}

}  // namespace backlot
