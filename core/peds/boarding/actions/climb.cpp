#include "core/peds/boarding/actions/climb.h"

#include "core/peds/boarding/actions/door_room.h"
#include "core/peds/boarding/doors.h"
#include "core/peds/boarding/posture.h"

namespace backlot {
namespace {

constexpr Field kClimbFields[] = {
    FIELD(Climb, to, "The seat that it climbs to; -1 for outside"),
    FIELD(Climb, door, "The door that it climbs through"),
};

constexpr Transition kClimbTransitions[] = {{ClimbState::Move, ClimbState::Wait},
                                            {ClimbState::Wait, ClimbState::Move}};

constexpr double kClimbingPace = 1.1;   // m/s
constexpr double kShufflingPace = 0.8;  // m/s

/// Another who is leaving by the same door, just ahead of it in the aisle.
EntityId leaderOf(const PedContext& ctx) {
    const auto rankOf = [&](const Ped& ped) {
        return std::pair(toOutside(ctx.layout(), ped.posture), ped.id);
    };
    const auto own = rankOf(ctx.ped);
    for (const Seat& seat : std::span(ctx.cabin().seats).first(ctx.cabin().seatCount)) {
        const Ped* other = seat.occupant ? ctx.people.state.find(seat.occupant) : nullptr;
        if (other && other->posture.vehicle == ctx.vehicle().id &&
            other->posture.door == ctx.ped.posture.door && rankOf(*other) < own &&
            rankOf(*other).first > own.first - 2 * kPedRadius) {
            return other->id;
        }
    }
    return {};
}

/// Takes the door and opens it once it is there; gives what it still waits for.
Because clearWayOut(PedContext& ctx, DoorPlace place) {
    Door& door = ctx.cabin().door(place);
    if (const EntityId leader =
            ctx.layout().aisle && door.holder != ctx.ped.id ? leaderOf(ctx) : EntityId()) {
        return Because(Why::WaitsForDoor, leader).withDoor(place);
    }
    if (!isInDoorway(ctx.layout(), ctx.ped.posture)) {
        return {};
    }
    if (!takeDoor(door, ctx.ped.id, ctx.now())) {
        return Because(Why::WaitsForDoor, door.holder).withDoor(place);
    }
    if (const Because traffic = passingTraffic(ctx, place)) {
        return traffic;
    }
    pullOpen(ctx, place);
    return door.open < 1 ? ctx.about(Why::PushesDoorOpen).withDoor(place) : Because();
}

Step update(Climb& self, PedContext& ctx) {
    Posture& posture = ctx.ped.posture;
    if (!posture.isClimbing()) {
        posture = Posture::between(ctx.vehicle().id, posture.from, self.to, self.door);
    }
    const bool waited = ctx.state<ClimbState>() == ClimbState::Wait;
    if (const Because wait = self.to == kNoSeat ? clearWayOut(ctx, self.door) : Because()) {
        ctx.ped.doing = wait;
        return waited ? stay() : go(ClimbState::Wait, wait);
    }
    if (waited) {
        return go(ClimbState::Move, ctx.about(Why::ClimbsOut).withDoor(self.door));
    }
    const bool slides = self.door == DoorPlace::None && !ctx.layout().aisle;
    const auto length = static_cast<float>(passageOf(ctx.layout(), posture).length());
    const auto stride = static_cast<float>((slides ? kShufflingPace : kClimbingPace) * kFrameSeconds);
    posture.along = std::min(posture.along + stride, length);
    return posture.along == length ? done(Why::ClimbEnds) : stay();
}

}  // namespace

DESCRIBE_RECORD(Climb, kClimbFields);
const TaskType Climb::kTask = describePedTask<Climb, update>(kClimbTransitions);

}  // namespace backlot
