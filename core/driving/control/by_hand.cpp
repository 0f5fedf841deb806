#include "core/driving/control/by_hand.h"

#include "core/driving/drive_context.h"

namespace backlot {
namespace {

constexpr Field kByHandFields[] = {
    FIELD(ByHand, heldFor, Unit::Seconds, "Time for which the person has driven")};

Step update(ByHand& self, DriveContext& ctx) {
    self.heldFor += ctx.slice;
    ctx.route = {};
    ctx.presence = ctx.speed() < kStanding ? Presence::Stopping : Presence::Traffic;
    return stay();
}

}  // namespace

DESCRIBE_RECORD(ByHand, kByHandFields);
const TaskType ByHand::kTask = describeTask<ByHand, DriveContext, update>({});

}  // namespace backlot
