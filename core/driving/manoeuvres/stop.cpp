#include "core/driving/manoeuvres/stop.h"

#include "core/driving/control/control_writer.h"
#include "core/driving/drive_context.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/safe_speed.h"

namespace backlot {
namespace {

constexpr Field kStopFields[] = {FIELD(Stop, cause, "Why it stops")};
constexpr Transition kStopTransitions[] = {{StopState::Brake, StopState::Hold}};

Step update(Stop&, DriveContext& ctx) {
    ctx.presence = std::max(ctx.presence, Presence::Stopping);
    if (ctx.state<StopState>() == StopState::Brake && ctx.speed() >= kStanding && ctx.route.onRoad()) {
        auto& owner = ctx.child<RouteOwner>();
        owner.errand = Errand::Halt;
        owner.speed = 0;
        return stay();
    }
    auto& writer = ctx.child<ControlWriter>();
    writer.point = Vec2(ctx.vehicle.pointAhead(ctx.type.length));
    writer.speed = 0;
    ctx.thought.blockedAt = ctx.vehicle.preview.distance;

    return ctx.state<StopState>() == StopState::Brake && ctx.speed() + ctx.rollsBackAt() < kStanding
               ? go(StopState::Hold, Why::HasStopped)
               : stay();
}

}  // namespace

DESCRIBE_RECORD(Stop, kStopFields);
const TaskType Stop::kTask = describeTask<Stop, DriveContext, update>(kStopTransitions);

}  // namespace backlot
