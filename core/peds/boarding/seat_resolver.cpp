#include "core/peds/boarding/seat_resolver.h"

#include "core/peds/boarding/seat_authority.h"

namespace backlot {
namespace {

bool isFree(const Cabin& cabin, const Ped& ped, int seat) {
    return judgeSeating(&cabin, &ped, seat) == SeatGate::Passed;
}

/// Among the seats from `first` on to which one can shuffle from `from`.
int nearestFree(const Cabin& cabin, const Layout& layout, const Ped& ped, int from, int first) {
    int best = kNoSeat;
    double least = kInfinity;
    for (int seat = first; seat < cabin.seatCount; ++seat) {
        if (seat == from || !layout.linked(from, seat) || !isFree(cabin, ped, seat)) {
            continue;
        }
        if (const double length = layout.passage(from, seat, DoorPlace::None).length(); length < least) {
            best = seat;
            least = length;
        }
    }
    return best;
}

/// The body is in a seat that it turns out not to get, so it moves on to another.
bool fallBack(const People& people, Cabin& cabin, Ped& ped, ResolverResult& result) {
    const Layout& layout = people.layoutOf(cabin);
    const int other = nearestFree(cabin, layout, ped, result.seat, kDriverSeat + 1);
    if (other == kNoSeat || ped.sitsIn(cabin.vehicle, other)) {
        return false;
    }
    result.gate = seatPed(people, cabin, ped, other, Arrives::ByIntent);
    ped.posture = Posture::between(cabin.vehicle, other, result.seat);
    ped.posture.along = static_cast<float>(layout.passage(other, result.seat, DoorPlace::None).length());
    ped.posture.returning = true;
    result.seat = ped.intent.seat = static_cast<std::int8_t>(other);
    result.fellBack = true;
    return true;
}

Because takeSeat(const People& people, Cabin& cabin, Ped& ped, const PedSlot& slot, bool present,
                 ResolverResult& result) {
    result.gate = present ? seatPed(people, cabin, ped, result.seat, Arrives::ByIntent)
                          : judgeSeating(&cabin, &ped, result.seat);
    const bool mayFallBack = present && slot.fallback && ped.intent.kind == IntentKind::Enter;
    if (result.gate != SeatGate::Passed && !(mayFallBack && fallBack(people, cabin, ped, result))) {
        result.resolution = Resolution::Refused;
        return refusalOf(result.gate, cabin, ped, result.seat);
    }
    if (!present) {
        return {};
    }
    result.resolution = result.from == kNoSeat ? Resolution::Entered : Resolution::MovedSeat;
    const Why plain = result.from == kNoSeat ? Why::TakesSeat : Why::MovedSeat;
    return Because(result.fellBack ? Why::FallsBack : plain, cabin.vehicle).withSeat(result.seat);
}

}  // namespace

int seatFor(const Cabin& cabin, const Layout& layout, const Ped& ped, const PedSlot& slot) {
    const std::int8_t wanted = ped.intent.seat;
    const SeatGate gate = judgeSeating(&cabin, &ped, wanted);
    if (gate == SeatGate::Passed || (wanted != kNoSeat && ped.sitsIn(cabin.vehicle, wanted))) {
        return wanted;
    }
    if (slot.seat == kNoSeat) {
        return nearestFree(cabin, layout, ped, ped.posture.from, kDriverSeat);
    }
    const EntityId holder = cabin.hasSeat(wanted) ? cabin.seats[wanted].reservation.holder : EntityId();
    const bool willBeForced = slot.force && gate == SeatGate::SeatOccupied && (!holder || holder == ped.id);
    if (!slot.fallback || willBeForced) {
        return wanted;
    }
    for (int seat = kDriverSeat + 1; seat < cabin.seatCount; ++seat) {
        if (isFree(cabin, ped, seat)) {
            return seat;
        }
    }
    return kNoSeat;
}

ResolverResult resolveSeat(const People& people, Cabin& cabin, Ped& ped, const PedSlot& slot, Arrival arrival,
                           Because& because) {
    ResolverResult result{.from = ped.posture.from, .seat = static_cast<std::int8_t>(arrival.seat)};
    result.repaired = repairSeats(people, cabin);
    result.repaired |= repairCopy(people, ped);
    if (cabin.hasSeat(arrival.seat)) {
        result.occupant = cabin.seats[arrival.seat].occupant;
        result.holder = cabin.seats[arrival.seat].reservation.holder;
    }
    if (slot.identity.task != PedTask::Enter && !ped.isSeated()) {
        result.resolution = Resolution::Refused;
        because = Why::NotInside;
    } else if (arrival.seat == kNoSeat && ped.intent.kind == IntentKind::Enter) {
        result.resolution = Resolution::Refused;
        because = {Why::NoFreeSeat, cabin.vehicle};
    } else if (arrival.seat == kNoSeat) {
        unseatPed(people, ped);
        result.resolution = Resolution::Exited;
        because = {Why::GotOut, cabin.vehicle};
    } else if (ped.sitsIn(cabin.vehicle, arrival.seat)) {
        result.resolution = Resolution::AlreadyInSeat;
        because = Because(Why::AlreadyInSeat, cabin.vehicle).withSeat(arrival.seat);
    } else {
        because = takeSeat(people, cabin, ped, slot, arrival.present, result);
    }
    return result;
}

}  // namespace backlot
