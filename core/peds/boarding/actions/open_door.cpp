#include "core/peds/boarding/actions/open_door.h"

#include "core/peds/boarding/actions/door_room.h"
#include "core/peds/walking/stride.h"

namespace backlot {
namespace {

constexpr Field kOpenDoorFields[] = {FIELD(OpenDoor, door, "The door that it opens")};
constexpr Transition kOpenDoorTransitions[] = {{OpenDoorState::TryHandle, OpenDoorState::Pull}};

constexpr double kTryFor = 0.3;       // s
constexpr double kLongestPull = 3;    // s in which it must get to the entry point
constexpr double kNearEnough = 0.08;  // m

Step update(OpenDoor& self, PedContext& ctx) {
    Ped& ped = ctx.ped;
    const Door& door = ctx.cabin().door(self.door);
    const DoorPlan& plan = *ctx.layout().door(self.door);
    const Vec2 entry(ctx.entryPointOf(self.door));
    stepTowards(ctx.street, ped, entry, kWalkingPace);
    turnTowards(ped, ctx.footprint().toWorld(plan.hinge - Vec2(plan.length / 2, 0)) - entry);

    if (ctx.state<OpenDoorState>() == OpenDoorState::Pull) {
        pullOpen(ctx, self.door);
        if (door.open == 1 && glm::distance(Vec2(ped.position), entry) < kNearEnough) {
            return done(ctx.about(Why::DoorIsOpen).withDoor(self.door));
        }
        return ctx.secondsInState() > kLongestPull ? fail(Because(Why::DoorOutOfReach).withDoor(self.door))
                                                   : stay();
    }
    if (door.open == 0 && ctx.secondsInState() < kTryFor) {
        return stay();
    }
    if (door.open == 0 && door.locked) {
        return fail(ctx.about(Why::DoorIsLocked).withDoor(self.door));
    }
    if (const Because traffic = passingTraffic(ctx, self.door)) {
        ped.doing = traffic;
        return stay();
    }
    pullOpen(ctx, self.door);
    return go(OpenDoorState::Pull, ctx.about(Why::DoorYields).withDoor(self.door));
}

}  // namespace

DESCRIBE_RECORD(OpenDoor, kOpenDoorFields);
const TaskType OpenDoor::kTask = describePedTask<OpenDoor, update>(kOpenDoorTransitions);

}  // namespace backlot
