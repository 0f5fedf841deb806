#include "core/peds/boarding/invariants.h"

#include "core/peds/boarding/faults.h"
#include "core/peds/boarding/seat_authority.h"

namespace backlot {
namespace {

struct Audit {
    const People& people;
    std::vector<Breach> found;

    void add(EntityId who, const Because& because, bool ofRecords = false) {
        const Ped* ped = ofRecords ? people.state.find(who) : nullptr;
        found.push_back({who, because, ped && people.now() < ped->staleUntil});
    }

    void checkSeat(const Cabin& cabin, int number) {
        const Seat& seat = cabin.seats[number];
        if (seat.occupant) {
            const Ped* ped = people.state.find(seat.occupant);
            if (!ped || ped->vehicle != cabin.vehicle || ped->seat != number ||
                !ped->sitsIn(cabin.vehicle, number)) {
                const bool twice = ped && ped->isSeated() && !ped->sitsIn(cabin.vehicle, number);
                add(seat.occupant,
                    Because(twice ? Why::HasTwoSeats : Why::RecordsDisagree, cabin.vehicle).withSeat(number),
                    true);
            }
        }
        if (seat.reservation.holder) {
            const Ped* ped = people.state.find(seat.reservation.holder);
            if (!ped || !ped->intent.inFlight() || ped->intent.source.vehicle != cabin.vehicle ||
                ped->intent.serial != seat.reservation.serial) {
                add(seat.reservation.holder, Because(Why::OrphanReservation, cabin.vehicle).withSeat(number),
                    true);
            }
        }
    }

    void checkPed(const Ped& ped) {
        for (const auto& [vehicle, seat] :
             {std::pair(ped.vehicle, ped.seat), {ped.posture.vehicle, ped.posture.from}}) {
            const Cabin* cabin = seat != kNoSeat ? people.state.cabinOf(vehicle) : nullptr;
            const EntityId occupant =
                cabin && cabin->hasSeat(seat) ? cabin->seats[seat].occupant : EntityId();
            if (seat != kNoSeat && occupant != ped.id) {
                add(ped.id,
                    (occupant ? Because(Why::SharesSeat, occupant) : Because(Why::RecordsDisagree, vehicle))
                        .withSeat(seat),
                    true);
                return;
            }
        }
    }

    void checkDoors(const Cabin& cabin) {
        constexpr Frame kLongestUnheld = 3 * kFramesPerSecond;
        for (std::size_t place = 0; place < kDoorPlaces; ++place) {
            const Door& door = cabin.doors[place];
            const Ped* holder = door.holder ? people.state.find(door.holder) : nullptr;
            const bool inUse = holder && holder->doorsOf == cabin.vehicle &&
                               (holder->tasks >= 0 || holder->posture.isClimbing());
            if (door.holder ? !inUse : door.open > 0 && people.now() > door.openUntil + kLongestUnheld) {
                add(cabin.vehicle, Because(Why::DoorHeldByNobody).withDoor(static_cast<DoorPlace>(place)));
            }
        }
    }
};

}  // namespace

std::vector<Breach> findBreaches(const People& people) {
    Audit audit{people};
    for (const Cabin& cabin : people.state.cabins) {
        for (int seat = 0; seat < cabin.seatCount; ++seat) {
            audit.checkSeat(cabin, seat);
        }
        audit.checkDoors(cabin);
        if (people.cabOf(cabin).authority.owner && !hasDriver(people.state, cabin)) {
            audit.add(cabin.vehicle, Why::ControlsWithoutDriver);
        }
    }
    for (const Ped& ped : people.state.peds) {
        audit.checkPed(ped);
    }
    return std::move(audit.found);
}

void checkInvariants(const People& people) {
    std::vector<Breach> found = findBreaches(people);
    std::vector<Breach>& known = people.state.breaches;
    for (const Breach& breach : found) {
        const auto isSame = [&](const Breach& other) {
            return other.who == breach.who && other.expected == breach.expected &&
                   (breach.expected || other.because.reason == breach.because.reason);
        };
        if (std::ranges::any_of(known, isSame)) {
            continue;
        }
        known.push_back(breach);
        if (breach.expected) {
            people.events.emit(EventKind::Notice, breach.who, {Why::ExpectedStale, {}, 0, kRepairWithin});
        } else {
            people.events.emit(EventKind::Violation, breach.who, breach.because);
        }
    }
    known = std::move(found);
}

}  // namespace backlot
