#include "core/peds/walking/walk.h"

#include "core/peds/ped_context.h"
#include "core/peds/walking/stride.h"
#include "core/peds/walking/way_finding.h"

namespace backlot {
namespace {

using State = Walk::State;

constexpr Field kWalkFields[] = {
    FIELD(Walk, goal, Unit::Metres, "Where it is going"),
    FIELD(Walk, pace, Unit::MetresPerSecond, "How fast it walks"),
    FIELD(Walk, goalHasHeight, "The goal names a floor"),
    PADDING(Walk, padding),
};

constexpr Transition kWalkTransitions[] = {
    {State::Plan, State::Follow},
    {State::Follow, State::WaitForVehicle},
    {State::WaitForVehicle, State::Follow},
};

Step update(Walk& self, PedContext& ctx) {
    Ped& ped = ctx.ped;
    if (ped.isSeated()) {
        return fail({Why::CannotWalkSeated, ped.posture.vehicle});
    }
    if (ctx.state<State>() == State::Plan) {
        const Place goal{Vec2(self.goal), self.goalHasHeight ? std::optional(self.goal.z) : std::nullopt};
        setOut(ped, wayOverNavMesh(ctx.street, ped.footing(), goal), ctx.now());
        return go(State::Follow, {Why::WalksByNavMesh, {}, ped.path.lengthFrom(Vec2(ped.position))});
    }
    const Stride stride = followPath(ctx.street, ped, self.pace, ctx.now());
    const double away = glm::distance(Vec2(ped.position), Vec2(self.goal));
    if (ped.path.reaches && stride == Stride::Arrived) {
        return done({Why::ReachedGoal, {}, away});
    }
    if (stride == Stride::Arrived || stride == Stride::Stuck) {
        return fail(stride == Stride::Stuck
                        ? Because(Why::WalkIsStuck, {}, secondsOf(ctx.now() - ped.path.headwayAt))
                        : Because(Why::GoalOutOfReach, {}, away));
    }
    const bool waits = stride == Stride::WaitsForVehicle;
    if (waits == (ctx.state<State>() == State::WaitForVehicle)) {
        return stay();
    }
    return waits ? go(State::WaitForVehicle, ped.doing) : go(State::Follow, Why::WalksOn);
}

}  // namespace

DESCRIBE_RECORD(Walk, kWalkFields);
const TaskType Walk::kTask = describePedTask<Walk, update>(kWalkTransitions);

}  // namespace backlot
