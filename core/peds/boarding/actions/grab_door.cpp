#include "core/peds/boarding/actions/grab_door.h"

#include "core/peds/ped_context.h"

namespace backlot {
namespace {

constexpr Field kGrabDoorFields[] = {
    FIELD(GrabDoor, door, "The door that it hangs on to"),
    FIELD(GrabDoor, seat, "The seat behind it"),
};

constexpr double kFastest = 3;    // m/s at which it can keep up
constexpr double kLongest = 1.5;  // s

bool wouldBeDraggedIntoSomething(PedContext& ctx) {
    constexpr double kWarning = 0.4;  // s
    const Vec3 entry = ctx.entryPointOf(ctx.ped.posture.door);
    const Vec2 next = Vec2(entry) + Vec2(ctx.vehicle().forward * ctx.vehicle().speed) * kWarning;
    return !ctx.street.clutterNear(entry, 1 + kFastest * kWarning).isClear(Vec2(entry), next);
}

Step update(GrabDoor& self, PedContext& ctx) {
    if (ctx.ped.isOnFoot()) {
        ctx.ped.posture = Posture::between(ctx.vehicle().id, kNoSeat, self.seat, self.door);
    }
    if (ctx.vehicleStands()) {
        return done(ctx.about(Why::VehicleHasStopped));
    }
    const double speed = std::abs(ctx.vehicle().speed);
    return speed > kFastest || ctx.secondsInState() > kLongest || wouldBeDraggedIntoSomething(ctx)
               ? fail(ctx.about(Why::LetsGo, speed).withDoor(self.door))
               : stay();
}

}  // namespace

DESCRIBE_RECORD(GrabDoor, kGrabDoorFields);
const TaskType GrabDoor::kTask = describePedTask<GrabDoor, update>({});

}  // namespace backlot
