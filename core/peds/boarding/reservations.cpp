#include "core/peds/boarding/reservations.h"

namespace backlot {
namespace {

void record(const People& people, const Cabin& cabin, const Ped& ped, int seat, Why why) {
    Event& event =
        people.events.emit(EventKind::Reservation, ped.id, Because(why, cabin.vehicle).withSeat(seat));
    event.state = why == Why::ReleasesSeat ? 0 : 1;
    event.serial = ped.intent.serial;
}

ReservationStatus rungFor(const Cabin& cabin, const Ped& ped, int seat) {
    const Reservation& found = cabin.seats[seat].reservation;
    if (ped.sitsIn(cabin.vehicle, seat)) {
        return ReservationStatus::AlreadyInSeat;
    }
    if (!found.holder) {
        return ReservationStatus::Reserved;
    }
    if (found.holder == ped.id) {
        return found.serial == ped.intent.serial ? ReservationStatus::Confirmed
                                                 : ReservationStatus::ReplacedStale;
    }
    return cabin.seats[seat].inPassing ? ReservationStatus::Waits : ReservationStatus::Refused;
}

}  // namespace

ReservationResult judgeReservation(const Cabin& cabin, const Ped& ped, int seat) {
    return {cabin.seats[seat].reservation, rungFor(cabin, ped, seat), static_cast<std::int8_t>(seat)};
}

ReservationResult reserveSeat(const People& people, Cabin& cabin, const Ped& ped, int seat, bool inPassing) {
    const ReservationResult result = judgeReservation(cabin, ped, seat);
    if (result.status == ReservationStatus::Reserved || result.status == ReservationStatus::ReplacedStale) {
        cabin.seats[seat].reservation = {ped.id, ped.intent.serial, people.now()};
        cabin.seats[seat].inPassing = inPassing;
        const Why fresh = inPassing ? Why::ReservesInPassing : Why::ReservesSeat;
        record(people, cabin, ped, seat,
               result.status == ReservationStatus::Reserved ? fresh : Why::ReplacesReservation);
    }
    return result;
}

Because refusalOf(const ReservationResult& result) {
    const Why why = result.status == ReservationStatus::Waits ? Why::WaitsForPasser : Why::SeatIsReserved;
    return Because(why, result.found.holder, secondsOf(result.found.since)).withSeat(result.seat);
}

bool releaseSeat(const People& people, Cabin& cabin, const Ped& ped, int seat) {
    if (!cabin.hasSeat(seat) || cabin.seats[seat].reservation.holder != ped.id) {
        return false;
    }
    cabin.seats[seat].reservation = {};
    cabin.seats[seat].inPassing = false;
    record(people, cabin, ped, seat, Why::ReleasesSeat);
    return true;
}

bool releaseAll(const People& people, const Ped& ped) {
    Cabin* cabin = people.state.cabinOf(ped.intent.source.vehicle);
    bool released = false;
    for (int seat = 0; cabin && seat < cabin->seatCount; ++seat) {
        released |= releaseSeat(people, *cabin, ped, seat);
    }
    return released;
}

bool releasePassing(const People& people, Cabin& cabin, const Ped& ped) {
    bool released = false;
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        released |= seat != ped.intent.seat && releaseSeat(people, cabin, ped, seat);
    }
    return released;
}

}  // namespace backlot
