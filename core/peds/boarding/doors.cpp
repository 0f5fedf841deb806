#include "core/peds/boarding/doors.h"

namespace backlot {
namespace {

constexpr float kSwingRate = 1 / 0.5F;  // of its travel each second

Because reasonFor(const Door& door) {
    constexpr std::array kReasons{Why::DoorClosed, Why::DoorOpens, Why::DoorStandsOpen, Why::DoorCloses};
    return {kReasons.at(static_cast<std::size_t>(door.state)), door.user};
}

}  // namespace

bool takeDoor(Door& door, EntityId ped, Frame now) {
    if (door.holder && door.holder != ped) {
        askFor(door, ped, now);
        return false;
    }
    door.holder = ped;
    return true;
}

void askFor(Door& door, EntityId ped, Frame now) {
    door.asker = ped;
    door.askedAt = now;
}

void keepOpen(Door& door, const DoorPlan& plan, EntityId ped, Frame now) {
    // A powered door waits for the next in the queue.
    door.openUntil = now + frameAt(plan.swing > 0 ? 0.8 : 2);
    door.user = ped;
}

void letGoOfDoors(Cabin& cabin, EntityId ped) {
    for (Door& door : cabin.doors) {
        door.holder = door.holder == ped ? EntityId() : door.holder;
    }
}

void backOff(PedState& state, Ped& ped) {
    if (ped.posture.isClimbing()) {
        ped.posture.returning = true;
    } else if (Cabin* cabin = state.cabinOf(ped.doorsOf)) {
        letGoOfDoors(*cabin, ped.id);
    }
}

void swingDoors(const People& people, Cabin& cabin) {
    for (std::size_t place = 0; place < kDoorPlaces; ++place) {
        Door& door = cabin.doors[place];
        const bool opens = people.now() < door.openUntil;
        if (door.state == DoorState::Closed && !opens) {
            continue;
        }
        door.open = std::clamp(door.open + (opens ? kSwingRate : -kSwingRate) / kFramesPerSecond, 0.0F, 1.0F);
        const DoorState before = door.state;
        if (opens) {
            door.state = door.open == 1 ? DoorState::Open : DoorState::Opening;
        } else {
            door.state = door.open == 0 ? DoorState::Closed : DoorState::Closing;
        }
        if (door.state != before) {
            people.events
                .emit(EventKind::Door, cabin.vehicle, reasonFor(door).withDoor(static_cast<DoorPlace>(place)))
                .state = static_cast<std::uint8_t>(door.state);
        }
    }
}

}  // namespace backlot
