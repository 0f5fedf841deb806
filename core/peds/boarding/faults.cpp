#include "core/peds/boarding/faults.h"

#include "core/peds/boarding/intent_bridge.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/boarding/seat_authority.h"

namespace backlot {
namespace {

/// A seat that the ped does not sit in: the one that it wants if that will do, or else the first that will.
int wrongSeat(const Cabin& cabin, const Ped& ped, StaleRecord record) {
    const auto willDo = [&](int seat) {
        const Seat& own = cabin.seats[seat];
        if (record == StaleRecord::Reservation) {
            return own.reservation.holder == ped.id && seat == ped.intent.seat;
        }
        return !ped.sitsIn(cabin.vehicle, seat) && (record == StaleRecord::Ped || !own.occupant);
    };
    if (cabin.hasSeat(ped.intent.seat) && willDo(ped.intent.seat)) {
        return ped.intent.seat;
    }
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        if (willDo(seat)) {
            return seat;
        }
    }
    return kNoSeat;
}

}  // namespace

void interruptMotion(const People& people, Ped& ped, const Because& because) {
    constexpr double kPause = 0.7;  // s
    people.stopMotion(ped, because);
    ped.restsUntil = people.now() + frameAt(kPause);
    ped.doing = because;
    PedSlot* slot = people.state.slotTagged(ped.id, ped.intent.source.tag);
    if (slot && ped.intent.inFlight()) {
        setIntentState(people, ped, IntentState::Rejected, because);
        ++slot->identity.stage;
        ped.step = {.task = ped.step.task,
                    .because = because,
                    .at = people.now(),
                    .changed = {.intent = true, .reservation = releaseAll(people, ped)},
                    .outcome = ped.step.outcome,
                    .intent = IntentState::Rejected};
    }
}

Because makeStale(const People& people, Ped& ped, StaleRecord record) {
    Cabin* cabin = people.state.cabinOf(ped.isSeated() ? ped.posture.vehicle : ped.intent.source.vehicle);
    const int seat = cabin ? wrongSeat(*cabin, ped, record) : kNoSeat;
    if (seat == kNoSeat) {
        return {};
    }
    if (record == StaleRecord::Ped) {
        ped.vehicle = cabin->vehicle;
        ped.seat = static_cast<std::int8_t>(seat);
    } else if (record == StaleRecord::Seat) {
        cabin->seats[seat].occupant = ped.id;
    } else {
        --cabin->seats[seat].reservation.serial;
    }
    ped.staleUntil = people.now() + frameAt(kRepairWithin);
    refreshDriver(people, *cabin);
    return Because(Why::MadeStale, cabin->vehicle).withSeat(seat);
}

}  // namespace backlot
