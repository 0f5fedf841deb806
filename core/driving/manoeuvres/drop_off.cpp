#include "core/driving/manoeuvres/drop_off.h"

#include "core/driving/manoeuvres/pull_over.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"

namespace backlot {
namespace {

constexpr Field kDropOffFields[] = {
    FIELD(DropOff, speed, Unit::MetresPerSecond, "The most that its order allows"),
};

constexpr Transition kDropOffTransitions[] = {
    {DropOffState::PullOver, DropOffState::LetOut},
};

Step update(DropOff& self, DriveContext& ctx) {
    constexpr double kLeastPatience = 30;  // s
    const int passengers = ctx.mission->passengers;
    if (ctx.state<DropOffState>() == DropOffState::PullOver) {
        if (ctx.childOutcome() != Outcome::Running) {
            return ctx.childOutcome() == Outcome::Done ? go(DropOffState::LetOut, ctx.childEnded())
                                                       : fail(ctx.childEnded());
        }
        ctx.child<PullOver>().speed = self.speed;
        return stay();
    }
    const Because waits(Why::LetsPassengersOut, {}, passengers);
    noteOption(ctx, DropOffState::LetOut, waits, true);
    ctx.child<Stop>().cause = waits;
    ctx.mission->resolve.unloads = ctx.secondsInState() < 1;
    if (passengers == 0) {
        return done(Why::HasDroppedOff);
    }
    const double patience = kLeastPatience + 3.0 * ctx.type.layout.seatCount();
    return ctx.secondsInState() > patience ? fail({Why::PassengersStay, {}, static_cast<double>(passengers)})
                                           : stay();
}

}  // namespace

DESCRIBE_RECORD(DropOff, kDropOffFields);
const TaskType DropOff::kTask = describeTask<DropOff, DriveContext, update>(kDropOffTransitions);

}  // namespace backlot
