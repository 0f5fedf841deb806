#include "core/driving/manoeuvres/stop.h"

#include "core/driving/control/control_writer.h"
#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/safe_speed.h"

namespace backlot {
namespace {

using State = Stop::State;

constexpr Field kFields[] = {FIELD(Stop, cause, "Why it stops")};
constexpr Transition kTransitions[] = {{State::Brake, State::Hold}};

Step update(Stop&, DriveContext& ctx) {
    ctx.presence = std::max(ctx.presence, Presence::Stopping);
    if (ctx.state<State>() == State::Brake && ctx.speed() >= kStanding && ctx.route.onRoad()) {
        auto& owner = ctx.child<RouteOwner>();
        owner.errand = Errand::Halt;
        owner.speed = 0;
        return stay();
    }
    auto& writer = ctx.child<ControlWriter>();
    writer.point = Vec2(ctx.vehicle.pointAhead(ctx.type.length));
    writer.speed = 0;
    ctx.thought.blockedAt = ctx.vehicle.preview.distance;

    return ctx.state<State>() == State::Brake && ctx.speed() + ctx.rollsBackAt() < kStanding
               ? go(State::Hold, Why::HasStopped)
               : stay();
}

}  // namespace

DESCRIBE_RECORD(Stop, kFields);
const TaskType Stop::kTask = describeTask<Stop, DriveContext, update>(kTransitions);

}  // namespace backlot
