#include "core/world/cabin_orders.h"

#include "core/peds/occupants.h"

namespace backlot {
namespace {

int seatOf(const Command& command) {
    return std::min(command.seat.value_or(kDriverSeat), kHighestSeatAsked);
}

Because refusalOf(const Layout& layout, const Cabin* cabin, bool hasDriver, const Command& command) {
    const int seat = seatOf(command);
    if (command.action < Action::TakeSeat) {
        const bool missing = command.door != DoorPlace::None && !layout.door(command.door);
        return missing ? Because(Why::NoSuchDoor).withDoor(command.door) : Because();
    }
    if (seat < 0 || seat >= layout.seatCount()) {
        return Because(Why::HasNoSeat, {}, 0, layout.seatCount() - 1).withSeat(seat);
    }
    const bool taken =
        cabin ? cabin->seats[seat].occupant || !cabin->isUsable(seat) : seat == kDriverSeat && hasDriver;
    return command.action == Action::TakeSeat && taken ? Because(Why::SeatCannotBeTaken).withSeat(seat)
                                                       : Because();
}

Why reasonFor(const Command& command) {
    const bool all = command.door == DoorPlace::None;
    switch (command.action) {
    case Action::Lock:
        return all ? Why::Locked : Why::DoorLocked;
    case Action::Unlock:
        return all ? Why::Unlocked : Why::DoorUnlocked;
    case Action::BlockDoor:
        return all ? Why::DoorsBlocked : Why::DoorBlocked;
    case Action::UnblockDoor:
        return all ? Why::DoorsUnblocked : Why::DoorUnblocked;
    case Action::DisableSeat:
        return Why::SeatDisabled;
    default:
        return Why::SeatEnabled;
    }
}

}  // namespace

void setSwitches(Cabin& cabin, const Command& command) {
    const Action action = command.action;
    if ((action == Action::DisableSeat || action == Action::EnableSeat) && cabin.hasSeat(seatOf(command))) {
        cabin.seats[seatOf(command)].outOfUse = action == Action::DisableSeat;
    }
    for (std::size_t place = 0; place < kDoorPlaces; ++place) {
        if (Door& door = cabin.doors[place];
            command.door == DoorPlace::None || indexOf(command.door) == place) {
            door.locked = action == Action::Lock || (door.locked && action != Action::Unlock);
            door.blocked = action == Action::BlockDoor || (door.blocked && action != Action::UnblockDoor);
        }
    }
}

void orderCabin(const People& people, std::uint32_t slot, const Command& command) {
    const Vehicle& vehicle = people.fleet.vehicles[slot];
    const int seat = seatOf(command);
    if (const Because refusal = refusalOf(people.types[vehicle.type].layout, people.state.cabinOf(vehicle.id),
                                          people.fleet.state.cabs[slot].authority.hasDriver, command)) {
        people.events.emit(EventKind::Refusal, vehicle.id, refusal);
    } else if (command.action == Action::TakeSeat) {
        const Because because(Why::SeatTaken, seatStranger(people, slot, seat));
        people.events.emit(EventKind::Order, vehicle.id, because.withSeat(seat));
    } else {
        setSwitches(openCabin(people, slot), command);
        people.events.emit(EventKind::Order, vehicle.id,
                           Because(reasonFor(command)).withSeat(seat).withDoor(command.door));
    }
}

}  // namespace backlot
