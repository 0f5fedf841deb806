#include "core/driving/tactics/ram.h"

#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/station.h"

namespace backlot {
namespace {

constexpr Field kRamFields[] = {
    FIELD(Ram, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Ram, backsOffUntil, Unit::Frame, "Until when it keeps back after its last contact"),
    FIELD(Ram, contacts, "Times that it has struck its quarry"),
};

constexpr Transition kRamTransitions[] = {
    {RamState::Start, RamState::Ram},
    {RamState::Ram, RamState::Start},
    {RamState::Ram, RamState::Finish},
};

void backOff(const Ram& self, DriveContext& ctx) {
    constexpr double kRunUp = 7;  // m
    keepNearQuarry(ctx, GoalKind::Station,
                   {ctx.quarry->clearBehind(ctx.type) - kRunUp - 0.3 * ctx.quarry->speed, 0}, self.speed);
}

Step update(Ram& self, DriveContext& ctx) {
    constexpr double kChargesFrom = 35;  // m
    if (const Because end = reasonToGiveUpOnWheels(ctx)) {
        return fail(end);
    }
    // It drops behind one that is on the move, and follows it round corners. Otherwise it takes the shortest
    // way.
    const bool fallsIn = ctx.quarry->isInLine() && ctx.quarry->speed > 1 &&
                         ctx.quarry->own.along >
                             (ctx.state<RamState>() == RamState::Ram ? 0 : ctx.quarry->clearBehind(ctx.type));
    if (!fallsIn && ctx.quarry->distance < kChargesFrom &&
        (!ctx.quarry->isInLine() || ctx.quarry->own.along > 0)) {
        ctx.seeQuarryAs(seenHeadOn(*ctx.quarry, ctx.vehicle));
    }
    const Quarry& quarry = *ctx.quarry;
    const MissionTuning& tuning = ctx.missionTuning();
    const auto state = ctx.state<RamState>();
    ctx.mission->resolve.role = Role::Rams;
    const bool strikes = state == RamState::Ram && quarry.isTouched;
    if (strikes) {
        ++self.contacts;
        self.backsOffUntil = ctx.now() + frameAt(tuning.ramBackOff);
        ctx.note(EventKind::Notice, {Why::HasRammed, quarry.id, 1.0 * self.contacts});
    }
    const Because backs = when(ctx.now() < self.backsOffUntil,
                               {Why::BacksOff, quarry.id, secondsOf(self.backsOffUntil - ctx.now())});
    const Because finished(Why::HasRammed, quarry.id, self.contacts);
    const double reach = kChargesFrom * (state == RamState::Ram ? 1.4 : 1);
    const auto chosen = weigh<RamState>(
        ctx, {{RamState::Finish, finished,
               when(state != RamState::Finish &&
                        (static_cast<float>(self.contacts) < tuning.ramContacts || state == RamState::Start),
                    {Why::HasContactsLeft, {}, 1.0 * self.contacts, tuning.ramContacts})},
              {RamState::Ram,
               {Why::Charges, quarry.id, quarry.distance},
               firstOf({backs, when(fallsIn, {Why::IsNotBehind, quarry.id}),
                        when(quarry.distance > reach, {Why::IsOutOfReach, quarry.id, quarry.distance})})},
              {RamState::Start, firstOf({backs, {Why::ClosesIn, quarry.id, quarry.distance}}), {}}});
    if (chosen.state == RamState::Ram) {
        keepNearQuarry(ctx, GoalKind::Contact, {}, self.speed).closing = tuning.ramSpeed;
    } else if (chosen.state == RamState::Start || backs) {
        backOff(self, ctx);
    } else {
        ctx.child<Stop>().cause = finished;
        if (ctx.speed() + ctx.rollsBackAt() < kStanding) {
            return done(finished);
        }
    }
    return chosen.state == state ? stay() : go(chosen.state, chosen.because);
}

}  // namespace

DESCRIBE_RECORD(Ram, kRamFields);
const TaskType Ram::kTask = describeTask<Ram, DriveContext, update>(kRamTransitions);

}  // namespace backlot
