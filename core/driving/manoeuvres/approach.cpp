#include "core/driving/manoeuvres/approach.h"

#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/choice.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/route_owner.h"

namespace backlot {
namespace {

constexpr Field kApproachFields[] = {
    FIELD(Approach, target, Unit::Metres, "Where its target is, or was when it began to wait"),
    FIELD(Approach, speed, Unit::MetresPerSecond, "The most that its order allows"),
    FIELD(Approach, targetHasHeight, "The target names a floor"),
    PADDING(Approach, padding),
};

constexpr Transition kApproachTransitions[] = {
    {ApproachState::Drive, ApproachState::Wait},
    {ApproachState::Wait, ApproachState::Drive},
};

void driveToRoadside(Approach& self, DriveContext& ctx) {
    self.target = ctx.quarry != nullptr ? ctx.quarry->body.centre : self.target;
    noteOption(
        ctx, ApproachState::Drive,
        {Why::Approaches, ctx.mission->quarry, glm::distance(Vec2(self.target), Vec2(ctx.vehicle.position))},
        true);
    auto& goTo = ctx.child<GoTo>();
    goTo.target = self.target;
    goTo.targetHasHeight = self.targetHasHeight;
    goTo.speed = self.speed;
    goTo.staysOnRoad = goTo.takesAnyRoad = true;
    goTo.endsAt = Kerb::Nearside;
    if (const auto* owner = ctx.find<RouteOwner>(); owner != nullptr && owner->goalLane != kNoLane) {
        const Lane& lane = ctx.map.lanes[owner->goalLane];
        ctx.mission->resolve.aimAt(lane.pointAt(owner->goalDistance - ctx.type.axleAhead()),
                                   lane.directionAt(owner->goalDistance));
    }
}

Step update(Approach& self, DriveContext& ctx) {
    if (ctx.quarry != nullptr && ctx.quarry->id == ctx.vehicle.id) {
        return done(Why::TargetIsAboard);
    }
    if (const Because end = ctx.mission->target
                                ? reasonToGiveUp(ctx)
                                : when(ctx.childOutcome() == Outcome::Failed, ctx.childEnded())) {
        return fail(end);
    }
    const Because there(Why::WaitsAtRoadside, ctx.mission->quarry,
                        glm::distance(Vec2(self.target), Vec2(ctx.vehicle.position)));
    if (ctx.childOutcome() == Outcome::Done) {
        return ctx.quarry != nullptr ? go(ApproachState::Wait, there) : done(ctx.childEnded());
    }
    if (ctx.state<ApproachState>() == ApproachState::Drive) {
        driveToRoadside(self, ctx);
        return stay();
    }
    const Vec2 now(ctx.quarry->body.centre);
    const double moved = glm::distance(now, Vec2(self.target));
    const double slack = ctx.missionTuning().approachSlack;
    noteOption(ctx, ApproachState::Drive, {Why::TargetStays, {}, moved, slack}, false);
    noteOption(ctx, ApproachState::Wait, there, true);
    ctx.child<Stop>().cause = there;
    // One that comes to the vehicle is waited for.
    return moved > slack && ctx.quarry->distance > there.value + slack / 4
               ? go(ApproachState::Drive, {Why::TargetMoved, {}, moved})
               : stay();
}

}  // namespace

DESCRIBE_RECORD(Approach, kApproachFields);
const TaskType Approach::kTask = describeTask<Approach, DriveContext, update>(kApproachTransitions);

}  // namespace backlot
