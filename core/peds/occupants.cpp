#include "core/peds/occupants.h"

#include "core/driving/thinking.h"
#include "core/peds/boarding/doors.h"
#include "core/peds/boarding/driver.h"
#include "core/peds/boarding/posture.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/boarding/seat_authority.h"

namespace backlot {
namespace {

EntityId madeDriverOf(const Cabin& cabin, const Cab& cab) {
    return MadePed{cabin.vehicle, false, cab.driverNumber}.id();
}

void makeSeated(const People& people, Cabin& cabin, EntityId id, int seat, bool recorded) {
    Ped& ped = addPed(people, {.id = id, .fake = people.vehicleOf(cabin).tier != Tier::Real});
    seatPed(people, cabin, ped, seat, Arrives::ByFiat, recorded);
    carry(people, cabin, ped);
}

void erasePed(PedState& state, EntityId id) {
    state.peds.erase(state.peds.begin() + (state.find(id) - state.peds.data()));
}

/// Whether a token in the driver's seat, or nothing at all, would say as much.
bool isPlain(const People& people, const Cabin& cabin) {
    const bool doorsMatter = std::ranges::any_of(cabin.doors, [&](const Door& door) {
        return door.holder || door.open > 0 || people.now() < door.openUntil || door.locked || door.blocked;
    });
    const EntityId made = madeDriverOf(cabin, people.cabOf(cabin));
    const bool seatsMatter =
        std::ranges::any_of(std::span(cabin.seats).first(cabin.seatCount), [&](const Seat& seat) {
            return seat.outOfUse || seat.reservation.holder ||
                   (seat.occupant && (seat.occupant != made || &seat != cabin.seats.data()));
        });
    if (doorsMatter || seatsMatter || cabin.boarder || cabin.wanted || cabin.holds || cabin.strangers > 0) {
        return false;
    }
    const Ped* driver = people.state.find(made);
    return !driver ||
           (driver->fake && people.state.slotsOf(made).empty() && people.now() >= driver->staleUntil);
}

void setFake(const People& people, const Cabin& cabin, Ped& ped) {
    const bool fake = ped.isSeated() && people.vehicleOf(cabin).tier != Tier::Real;
    if (std::exchange(ped.fake, fake) != fake && ped.isNamed()) {
        people.events.emit(EventKind::Notice, ped.id,
                           {fake ? Why::BecomesFake : Why::BecomesReal, cabin.vehicle});
    }
}

void abandon(const People& people, Cabin& cabin) {
    const Because because(Why::VehicleRemoved, cabin.vehicle);
    std::vector<EntityId> gone;
    for (Ped& ped : people.state.peds) {
        for (int seat = 0; seat < cabin.seatCount; ++seat) {
            releaseSeat(people, cabin, ped, seat);
        }
        if (ped.posture.vehicle != cabin.vehicle) {
            continue;
        }
        if (!ped.isNamed() && MadePed::of(ped.id).vehicle == cabin.vehicle) {
            gone.push_back(ped.id);
            continue;
        }
        unseatPed(people, ped);
        ped.doing = because;
        ped.givesWay = true;
        people.events.emit(EventKind::Notice, ped.id, because);
    }
    for (const EntityId id : gone) {
        dropTasks(people, *people.state.find(id), because);
        erasePed(people.state, id);
    }
}

}  // namespace

Cabin& openCabin(const People& people, std::uint32_t slot) {
    const Vehicle& vehicle = people.fleet.vehicles[slot];
    std::vector<Cabin>& cabins = people.state.cabins;
    const auto place = std::ranges::lower_bound(cabins, vehicle.id, {}, &Cabin::vehicle);
    if (place != cabins.end() && place->vehicle == vehicle.id) {
        return *place;
    }
    const auto seats = static_cast<std::uint8_t>(people.types[vehicle.type].layout.seatCount());
    Cabin& cabin = *cabins.insert(place, {.vehicle = vehicle.id, .slot = slot, .seatCount = seats});
    if (const Cab& cab = people.cabOf(cabin); cab.authority.hasDriver) {
        makeSeated(people, cabin, madeDriverOf(cabin, cab), kDriverSeat, false);
    }
    return cabin;
}

Ped& addPed(const People& people, const Ped& ped) {
    std::vector<Ped>& peds = people.state.peds;
    return *peds.insert(std::ranges::lower_bound(peds, ped.id, {}, &Ped::id), ped);
}

void removePed(const People& people, EntityId id, const Because& because) {
    Ped& ped = *people.state.find(id);
    dropTasks(people, ped, because);
    unseatPed(people, ped);
    people.events.emit(EventKind::Removed, id, because);
    erasePed(people.state, id);
    // A stale record of it may be anywhere.
    for (Cabin& cabin : people.state.cabins) {
        letGoOfDoors(cabin, id);
        if (std::ranges::count(cabin.seats, id, &Seat::occupant) > 0) {
            repairSeats(people, cabin);
        }
    }
}

void provideDriver(const People& people, std::uint32_t slot) {
    Cab& cab = people.fleet.state.cabs[slot];
    Cabin* cabin = people.state.cabinOf(people.fleet.vehicles[slot].id);
    if (cab.namedDriver || cab.authority.hasDriver) {
        return;
    }
    if (!cabin) {
        cab.authority.hasDriver = true;
        return;
    }
    repairSeats(people, *cabin);
    const Ped* claimant = people.state.find(cabin->seats[kDriverSeat].reservation.holder);
    const bool climbsIn =
        claimant && claimant->posture.to == kDriverSeat && claimant->intent.seat == kDriverSeat;
    if (!cabin->seats[kDriverSeat].occupant && cabin->isUsable(kDriverSeat) && !climbsIn) {
        people.events.emit(EventKind::Notice, cabin->vehicle, Why::MadeDriver);
        makeSeated(people, *cabin, madeDriverOf(*cabin, cab), kDriverSeat, true);
    }
}

void removeDriver(const People& people, std::uint32_t slot, const Because& because) {
    Cabin& cabin = openCabin(people, slot);
    repairSeats(people, cabin);
    if (const EntityId driver = cabin.seats[kDriverSeat].occupant) {
        removePed(people, driver, because);
    }
}

EntityId seatStranger(const People& people, std::uint32_t slot, int seat) {
    Cabin& cabin = openCabin(people, slot);
    const EntityId id = MadePed{cabin.vehicle, true, cabin.strangers++}.id();
    makeSeated(people, cabin, id, seat, true);
    return id;
}

bool isMadeDriver(const PedState& state, const DrivingState& driving, const Ped& ped) {
    const Cabin* cabin = !ped.isNamed() && ped.isSeated() ? state.cabinOf(ped.posture.vehicle) : nullptr;
    return cabin && ped.id == madeDriverOf(*cabin, driving.cabs[cabin->slot]);
}

void dropAbandonedCabins(const People& people) {
    const auto isAbandoned = [&](const Cabin& cabin) { return people.vehicleOf(cabin).id != cabin.vehicle; };
    for (Cabin& cabin : people.state.cabins) {
        if (isAbandoned(cabin)) {
            abandon(people, cabin);
        }
    }
    std::erase_if(people.state.cabins, isAbandoned);
}

void openWantedCabins(const People& people) {
    PedState& state = people.state;
    for (Cabin& cabin : state.cabins) {
        cabin.boarder = {};
        cabin.wanted = false;
    }
    for (const PedSlot& slot : state.slots) {
        if (!slot.identity.isVehicleTask()) {
            continue;
        }
        const EntityId id =
            slot.identity.vehicle ? slot.identity.vehicle : state.find(slot.ped)->posture.vehicle;
        Cabin* cabin = state.cabinOf(id);
        if (const std::vector<Vehicle>& all = people.fleet.vehicles; id && !cabin) {
            const auto found = std::ranges::find(all, id, &Vehicle::id);
            cabin = found != all.end() ? &openCabin(people, found - all.begin()) : nullptr;
        }
        if (cabin) {
            cabin->wanted = true;
            cabin->boarder =
                !cabin->boarder && &slot == state.slotsOf(slot.ped).data() ? slot.ped : cabin->boarder;
        }
    }
}

void swapOccupants(const People& people) {
    PedState& state = people.state;
    for (const RealVehicle& real : people.fleet.reals) {
        if (people.fleet.state.cabs[real.slot].authority.hasDriver &&
            people.fleet.vehicles[real.slot].real >= 0) {
            openCabin(people, real.slot);
        }
    }
    for (Ped& ped : state.peds) {
        if (Cabin* cabin = ped.isOnFoot() ? nullptr : state.cabinOf(ped.posture.vehicle)) {
            setFake(people, *cabin, ped);
            cabin->wanted |= !ped.isSeated();
        }
    }
    std::erase_if(state.cabins, [&](const Cabin& cabin) {
        const EntityId driver = cabin.seats[kDriverSeat].occupant;
        if ((driver && people.vehicleOf(cabin).tier == Tier::Real) || !isPlain(people, cabin)) {
            return false;
        }
        if (driver) {
            erasePed(state, driver);
        }
        return true;
    });
}

}  // namespace backlot
