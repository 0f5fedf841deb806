#include "core/peds/boarding/actions/force_out.h"

#include "core/peds/boarding/intent_bridge.h"

namespace backlot {

void forceOut(PedContext& ctx, const Ped& occupant) {
    PedSlot exit{occupant.id,
                 eventTask(PedTask::Exit, kForcedOutPriority, ctx.ped.id),
                 {Why::ForcedOutBy, ctx.ped.id}};
    exit.identity.vehicle = ctx.vehicle().id;
    if (const BridgeResult bridge = judgeBridge(&occupant, exit, &ctx.cabin()); !bridge.passed()) {
        ctx.people.events.emit(EventKind::Refusal, occupant.id, refusalOf(bridge, exit.identity));
        return;
    }
    ctx.ped.doing = Because(Why::ForcesOut, occupant.id).withSeat(occupant.posture.from);
    ctx.note(EventKind::Notice, ctx.ped.doing);
    ctx.raise(exit);

    // Round the front and towards the kerb, as whoever forces it out waits behind the door.
    const Footprint body = ctx.footprint();
    const double kerb = ctx.layout().seats[kDriverSeat].y > 0 ? -1 : 1;
    const Vec2 refuge = body.toWorld({body.halfLength + 1, kerb * (body.halfWidth + 2)});
    ctx.raise({.ped = occupant.id,
               .identity = eventTask(PedTask::WalkTo, kForcedOutPriority, ctx.ped.id),
               .cause = {Why::Flees, ctx.ped.id},
               .target = {refuge, body.centre.z},
               .pace = 2 * kWalkingPace,
               .targetHasHeight = true});
}

}  // namespace backlot
