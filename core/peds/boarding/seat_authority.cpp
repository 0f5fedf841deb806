#include "core/peds/boarding/seat_authority.h"

#include "core/driving/thinking.h"

namespace backlot {
namespace {

void record(const People& people, const Cabin& cabin, const Ped& ped, int seat, bool taken) {
    const Because because(taken ? Why::TakesSeat : Why::LeavesSeat, cabin.vehicle);
    people.events.emit(EventKind::Seat, ped.id, because.withSeat(seat)).state = taken ? 1 : 0;
}

void vacate(const People& people, Cabin& cabin, const Ped& ped) {
    const std::int8_t seat = ped.posture.from;
    cabin.seats[seat].occupant = {};
    Cab& cab = people.cabOf(cabin);
    if (ped.id == MadePed{cabin.vehicle, false, cab.driverNumber}.id()) {
        ++cab.driverNumber;  // It is a ped of its own from here on, and its id is never reused.
    }
    record(people, cabin, ped, seat, false);
}

SeatGate firstFailing(const Cabin* cabin, const Ped* ped, int seat, Arrives how) {
    if (!cabin || !ped) {
        return cabin ? SeatGate::InvalidPed : SeatGate::InvalidVehicle;
    }
    if (!cabin->hasSeat(seat)) {
        return SeatGate::NoSuchSeat;
    }
    if (!cabin->isUsable(seat)) {
        return SeatGate::SeatUnusable;
    }
    const auto isAnother = [&](EntityId id) { return id && id != ped->id; };
    if (isAnother(cabin->seats[seat].occupant)) {
        return SeatGate::SeatOccupied;
    }
    if (how == Arrives::ByIntent && isAnother(cabin->seats[seat].reservation.holder)) {
        return SeatGate::SeatReserved;
    }
    return ped->isSeated() && ped->posture.vehicle != cabin->vehicle ? SeatGate::SitsElsewhere
                                                                     : SeatGate::Passed;
}

}  // namespace

SeatGate judgeSeating(const Cabin* cabin, const Ped* ped, int seat) {
    return firstFailing(cabin, ped, seat, Arrives::ByIntent);
}

Because refusalOf(SeatGate gate, const Cabin& cabin, const Ped& ped, int seat) {
    const auto reason = [&]() -> Because {
        switch (gate) {
        case SeatGate::NoSuchSeat:
            return {Why::NoSuchSeat, cabin.vehicle, 0, cabin.seatCount - 1.0};
        case SeatGate::SeatUnusable:
            return {cabin.overturned ? Why::SeatOverturned : Why::SeatOutOfUse, cabin.vehicle};
        case SeatGate::SeatOccupied:
            return {Why::SeatIsOccupied, cabin.seats[seat].occupant};
        case SeatGate::SeatReserved:
            return {Why::SeatIsReserved, cabin.seats[seat].reservation.holder,
                    secondsOf(cabin.seats[seat].reservation.since)};
        case SeatGate::SitsElsewhere:
            return {Why::SitsElsewhere, ped.posture.vehicle};
        default:
            return {};
        }
    };
    return reason().withSeat(seat);
}

SeatGate seatPed(const People& people, Cabin& cabin, Ped& ped, int seat, Arrives how, bool recorded) {
    const SeatGate gate = firstFailing(&cabin, &ped, seat, how);
    if (gate != SeatGate::Passed) {
        return gate;
    }
    if (ped.isSeated()) {
        vacate(people, cabin, ped);
    }
    cabin.seats[seat].occupant = ped.id;
    ++cabin.serial;
    ped.vehicle = cabin.vehicle;
    ped.seat = static_cast<std::int8_t>(seat);
    ped.posture = Posture::between(cabin.vehicle, seat, seat);
    if (recorded) {
        record(people, cabin, ped, seat, true);
    }
    refreshDriver(people, cabin);
    return gate;
}

void unseatPed(const People& people, Ped& ped) {
    Cabin* cabin = ped.isSeated() ? people.state.cabinOf(ped.posture.vehicle) : nullptr;
    // A cabin outlives its vehicle until its occupants are out.
    const bool exists = cabin && people.vehicleOf(*cabin).id == cabin->vehicle;
    if (exists) {
        vacate(people, *cabin, ped);
        ++cabin->serial;
    } else if (cabin) {
        record(people, *cabin, ped, ped.posture.from, false);
    }
    ped.vehicle = {};
    ped.seat = kNoSeat;
    ped.posture = {};
    ped.fake = false;
    ped.speed = 0;
    if (exists) {
        refreshDriver(people, *cabin);
    }
}

bool repairSeats(const People& people, Cabin& cabin) {
    const std::uint32_t before = cabin.serial;
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        EntityId& occupant = cabin.seats[seat].occupant;
        const Ped* ped = occupant ? people.state.find(occupant) : nullptr;
        if (occupant && !(ped && ped->sitsIn(cabin.vehicle, seat))) {
            people.events.emit(EventKind::Notice, occupant,
                               Because(Why::RepairedSeat, cabin.vehicle).withSeat(seat));
            occupant = {};
            ++cabin.serial;
        }
    }
    return cabin.serial != before;
}

bool repairCopy(const People& people, Ped& ped) {
    const EntityId vehicle = ped.isSeated() ? ped.posture.vehicle : EntityId();
    if (ped.vehicle == vehicle && ped.seat == ped.posture.from) {
        return false;
    }
    ped.vehicle = vehicle;
    ped.seat = ped.posture.from;
    people.events.emit(EventKind::Notice, ped.id, Why::RepairedPed);
    if (const Cabin* cabin = people.state.cabinOf(vehicle)) {
        refreshDriver(people, *cabin);
    }
    return true;
}

bool hasDriver(const PedState& state, const Cabin& cabin) {
    const Ped* ped = state.find(cabin.seats[kDriverSeat].occupant);
    return ped && ped->vehicle == cabin.vehicle && ped->seat == kDriverSeat && ped->isSeated();
}

void refreshDriver(const People& people, const Cabin& cabin) {
    Authority& authority = people.cabOf(cabin).authority;
    authority.hasDriver = hasDriver(people.state, cabin);
    if (!authority.hasDriver && authority.owner) {
        dropControls(people.fleet, cabin.slot);
    }
}

}  // namespace backlot
