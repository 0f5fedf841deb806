#include "core/driving/manoeuvres/timed_action.h"

#include "core/driving/control/pedals.h"

namespace backlot {
namespace {

constexpr Field kTimedActionFields[] = {
    FIELD(TimedAction, seconds, Unit::Seconds, "For which it lasts"),
    FIELD(TimedAction, speed, Unit::MetresPerSecond, "That it makes for, if it drives"),
    FIELD(TimedAction, steer, "Share of full lock; positive to the left"),
    FIELD(TimedAction, endsAt, Unit::Frame, "When it is over"),
    FIELD(TimedAction, kind, "What it does"),
    FIELD(TimedAction, replicated, "A networked game would send it to the other players"),
    FIELD(TimedAction, keepsLane, "Its parent has seen to it that the vehicle stays on its route"),
    PADDING(TimedAction, padding),
};

Controls controlsOf(const TimedAction& self, const DriveContext& ctx) {
    switch (self.kind) {
    case TimedKind::Wait:
        return pedalsFor(ctx, 0, self.steer);
    case TimedKind::Brake:
        return {.steer = self.steer, .brake = 1};
    case TimedKind::Reverse:
        return pedalsFor(ctx, -self.speed, self.steer);
    case TimedKind::Turn:
    case TimedKind::Forward:
        return pedalsFor(ctx, self.speed, self.steer);
    case TimedKind::HandbrakeTurn:
    case TimedKind::HandbrakeStraight:
        break;
    }
    return {.steer = self.steer, .handbrake = true};
}

}  // namespace

TimedAction timedAction(TimedKind kind, float seconds) {
    const bool turns = kind == TimedKind::Turn || kind == TimedKind::HandbrakeTurn;
    return {.seconds = seconds,
            .speed = kind == TimedKind::Forward ? 8.0F : 3.0F,
            .steer = turns ? 1.0F : 0.0F,
            .kind = kind,
            .replicated = kind == TimedKind::Brake};
}

Step TimedAction::update(TimedAction& self, DriveContext& ctx) {
    self.endsAt = self.endsAt == 0 ? ctx.now() + frameAt(self.seconds) : self.endsAt;
    ctx.manoeuvre = Manoeuvre::Timed;
    ctx.thought.movedAt = ctx.now();
    ctx.thought.blockedAt = ctx.reading();
    ctx.presence = std::max(ctx.presence, Presence::Stopping);
    // For the one frame until it has a body, the preview coasts.
    ctx.offer({}, ctx.body ? controlsOf(self, ctx) : Controls{.steer = ctx.vehicle.controls.steer});
    if (ctx.body && !self.keepsLane) {
        ctx.route = {};
    }
    return ctx.now() >= self.endsAt ? done({Why::TimeIsUp, {}, self.seconds}) : stay();
}

DESCRIBE_RECORD(TimedAction, kTimedActionFields);

const TaskType TimedAction::kTask = describeTask<TimedAction, DriveContext, update>({});

}  // namespace backlot
