#include "core/peds/boarding/actions/door_approach.h"

#include "core/peds/boarding/doors.h"
#include "core/peds/ped_context.h"
#include "core/peds/walking/stride.h"
#include "core/peds/walking/way_finding.h"

namespace backlot {
namespace {

constexpr Field kDoorApproachFields[] = {
    FIELD(DoorApproach, door, "The door that it makes for"),
    FIELD(DoorApproach, mayTakeDoor, "The seat behind the door is ready for it"),
};

constexpr Transition kDoorApproachTransitions[] = {
    {DoorApproachState::Plan, DoorApproachState::Direct},
    {DoorApproachState::Plan, DoorApproachState::PointRoute},
    {DoorApproachState::Plan, DoorApproachState::NavMesh},
    {DoorApproachState::Direct, DoorApproachState::Wait},
    {DoorApproachState::PointRoute, DoorApproachState::Wait},
    {DoorApproachState::NavMesh, DoorApproachState::Wait},
    {DoorApproachState::Wait, DoorApproachState::Direct},
    {DoorApproachState::Wait, DoorApproachState::PointRoute},
    {DoorApproachState::Wait, DoorApproachState::NavMesh},
};

constexpr double kQueuesAt = 1.4;  // m from the entry point

Step walkOn(const Ped& ped) {
    const double left = ped.path.lengthFrom(Vec2(ped.position));
    switch (ped.path.kind) {
    case WayKind::Direct:
        return go(DoorApproachState::Direct, {Why::WalksStraight, {}, left});
    case WayKind::PointRoute:
        return go(DoorApproachState::PointRoute, {Why::WalksRound, {}, left});
    default:
        return go(DoorApproachState::NavMesh, {Why::WalksByNavMesh, {}, left});
    }
}

bool isBehindAnother(PedContext& ctx) {
    constexpr double kSpacing = 2 * kPedRadius + 0.2;  // m
    const Ped& ped = ctx.ped;
    bool behind = false;
    ctx.street.forOthersNear(ped, Vec2(ped.position), kSpacing, [&](const Ped& other) {
        behind |= other.tasks >= 0 && glm::distance(other.path.goal, ped.path.goal) < kPedRadius &&
                  glm::distance(other.position, ped.position) < kSpacing &&
                  glm::distance(other.position, ped.path.goal) < glm::distance(ped.position, ped.path.goal);
    });
    return behind;
}

/// Takes the door once it is near; if it cannot, `ped.doing` says why.
bool mustQueue(const DoorApproach& self, PedContext& ctx) {
    Ped& ped = ctx.ped;
    Door& door = ctx.cabin().door(self.door);
    const bool near = ped.path.lengthFrom(Vec2(ped.position)) < kQueuesAt;
    if (!self.mayTakeDoor) {
        letGoOfDoors(ctx.cabin(), ped.id);
        return near;
    }
    const bool queues = near ? !takeDoor(door, ped.id, ctx.now())
                             : door.holder && door.holder != ped.id && isBehindAnother(ctx);
    ped.doing = queues ? Because(Why::WaitsForDoor, door.holder).withDoor(self.door) : ped.doing;
    return queues;
}

Step update(DoorApproach& self, PedContext& ctx) {
    Ped& ped = ctx.ped;
    const auto state = ctx.state<DoorApproachState>();
    const Because outOfReach = Because(Why::DoorOutOfReach).withDoor(self.door);
    if (state == DoorApproachState::Plan) {
        setOut(ped, wayToDoor(ctx.street, ped.footing(), ctx.entryPointOf(self.door)), ctx.now());
        if (!ped.path.reaches) {
            return fail(outOfReach);
        }
    }
    const bool queues = mustQueue(self, ctx);
    if (queues) {
        setOut(ped, ped.path, ctx.now());  // Queueing is not being stuck.
        turnTowards(ped, Vec2(ped.path.goal - ped.position));
    }
    const Stride stride = queues ? Stride::Walks : followPath(ctx.street, ped, ctx.pace(), ctx.now());
    if (stride == Stride::Stuck) {
        return fail(outOfReach);
    }
    if (stride == Stride::Arrived && state != DoorApproachState::Plan &&
        ctx.cabin().door(self.door).holder == ped.id) {
        return done(ctx.about(Why::AtDoor).withDoor(self.door));
    }
    const bool waits = queues || stride == Stride::WaitsForVehicle;
    if (state == DoorApproachState::Plan || (state == DoorApproachState::Wait && !waits)) {
        return walkOn(ped);
    }
    return waits && state != DoorApproachState::Wait ? go(DoorApproachState::Wait, ped.doing) : stay();
}

}  // namespace

DESCRIBE_RECORD(DoorApproach, kDoorApproachFields);
const TaskType DoorApproach::kTask = describePedTask<DoorApproach, update>(kDoorApproachTransitions);

}  // namespace backlot
