#include "core/driving/tactics/back_and_forth.h"

#include "core/driving/drive_context.h"
#include "core/driving/manoeuvres/shunt.h"
#include "core/driving/manoeuvres/stop.h"

namespace backlot {
namespace {

constexpr Field kBackAndForthFields[] = {
    FIELD(BackAndForth, lacks, Unit::Metres,
          "That it would have to drive to be on that line; negative in reverse"),
};

constexpr Transition kBackAndForthTransitions[] = {
    {BackAndForthState::Wait, BackAndForthState::Forward},
    {BackAndForthState::Wait, BackAndForthState::Reverse},
    {BackAndForthState::Forward, BackAndForthState::Wait},
    {BackAndForthState::Reverse, BackAndForthState::Wait},
};

Step update(BackAndForth& self, DriveContext& ctx) {
    constexpr double kSlack = 0.6;  // m from the line
    constexpr double kPause = 0.3;  // s
    constexpr float kShuntingSpeed = 1.5F;
    const Quarry& quarry = *ctx.quarry;
    const double sine = cross(quarry.track.directionAt(quarry.own.along), Vec2(ctx.vehicle.forward));
    self.lacks = static_cast<float>(-quarry.own.aside / std::copysign(std::max(std::abs(sine), 0.4), sine));
    ctx.mission->resolve.aimAt(ctx.vehicle.pointAhead(self.lacks), Vec2(ctx.vehicle.forward));
    ctx.manoeuvre = Manoeuvre::OffRoad;
    const Because covers(Why::CoversItsLine, quarry.id);
    const auto state = ctx.state<BackAndForthState>();
    const double sign = state == BackAndForthState::Forward ? 1 : -1;
    if (state != BackAndForthState::Wait && ctx.childOutcome() == Outcome::Running &&
        self.lacks * sign > 0.1) {
        shuntStraight(ctx, self.lacks, kShuntingSpeed);
        return stay();
    }
    ctx.child<Stop>().cause = covers;
    if (state != BackAndForthState::Wait) {
        return go(BackAndForthState::Wait, covers);
    }
    const Footprint body = ctx.vehicle.footprint(ctx.type);
    const Vec2 along = quarry.track.directionAt(quarry.own.along);
    const bool isSeen = std::abs(quarry.own.aside) < body.reachAlong(leftOf(along)) + quarry.body.halfWidth;
    const bool canStop =
        quarry.own.along - quarry.clearAhead(ctx.type) > quarry.speed * (1.5 + quarry.speed / 8);
    const bool shunts =
        std::abs(quarry.own.aside) > kSlack && ctx.secondsInState() > kPause && (isSeen || canStop);
    return shunts ? go(self.lacks > 0 ? BackAndForthState::Forward : BackAndForthState::Reverse,
                       {Why::LeavesAGap, quarry.id})
                  : stay();
}

}  // namespace

DESCRIBE_RECORD(BackAndForth, kBackAndForthFields);
const TaskType BackAndForth::kTask =
    describeTask<BackAndForth, DriveContext, update>(kBackAndForthTransitions);

}  // namespace backlot
