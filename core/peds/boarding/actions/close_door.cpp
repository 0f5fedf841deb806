#include "core/peds/boarding/actions/close_door.h"

#include "core/peds/ped_context.h"

namespace backlot {
namespace {

constexpr Field kCloseDoorFields[] = {FIELD(CloseDoor, door, "The door that it shuts")};

Step update(CloseDoor& self, PedContext& ctx) {
    Door& door = ctx.cabin().door(self.door);
    if (door.asker && door.asker != ctx.ped.id && door.askedAt + 1 >= ctx.now()) {
        return done(Because(Why::LeavesDoorOpen, door.asker).withDoor(self.door));
    }
    door.openUntil = std::min(door.openUntil, ctx.now());
    return door.open == 0 ? done(ctx.about(Why::DoorIsShut).withDoor(self.door)) : stay();
}

}  // namespace

DESCRIBE_RECORD(CloseDoor, kCloseDoorFields);
const TaskType CloseDoor::kTask = describePedTask<CloseDoor, update>({});

}  // namespace backlot
