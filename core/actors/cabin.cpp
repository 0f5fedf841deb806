#include "core/actors/cabin.h"

namespace backlot {
namespace {

constexpr Field kReservationFields[] = {
    FIELD(Reservation, holder, "The ped that is about to take the seat"),
    FIELD(Reservation, serial, "Of the holder's intent"),
    FIELD(Reservation, since, Unit::Frame, "When it was made"),
};

constexpr Field kSeatFields[] = {
    FIELD(Seat, occupant, "Who sits in it"),
    FIELD(Seat, reservation, "Who is about to"),
    FIELD(Seat, inPassing, "The holder only passes through it, to another seat or to a door"),
    FIELD(Seat, outOfUse, "An order has taken it out of use"),
    PADDING(Seat, padding),
};

constexpr Field kDoorFields[] = {
    FIELD(Door, holder, "The one ped that may pass through it"),
    FIELD(Door, user, "Who last moved it"),
    FIELD(Door, asker, "Who last waited for it"),
    FIELD(Door, openUntil, Unit::Frame, "When it starts to shut, unless someone keeps it open"),
    FIELD(Door, askedAt, Unit::Frame, "When someone last waited for it"),
    FIELD(Door, open, "From 0, shut, to 1"),
    FIELD(Door, widest, Unit::Degrees, "How far it has room to swing"),
    FIELD(Door, state, "Whether it moves"),
    FIELD(Door, locked, "It does not open from outside"),
    FIELD(Door, blocked, "An injected fault blocks it"),
    PADDING(Door, padding),
};

constexpr Field kCabinFields[] = {
    FIELD(Cabin, vehicle, "Whose it is"),
    FIELD(Cabin, boarder, "A ped that is entering, leaving or changing seats"),
    FIELD(Cabin, heldBy, "A driver who keeps it standing in this frame"),
    FIELD(Cabin, slot, "Where its vehicle is stored"),
    FIELD(Cabin, serial, "Rises with each change of who sits where"),
    FIELD(Cabin, strangers, "Peds that faults have made for its seats"),
    FIELD(Cabin, seatCount, "Seats that its layout has"),
    FIELD(Cabin, overturned, "It lies on its side or its roof, so no seat is usable"),
    FIELD(Cabin, holds, "Its vehicle has been told to stand for its driver"),
    FIELD(Cabin, wanted, "A task or a climb of some ped concerns it"),
    PADDING(Cabin, padding),
    FIELD(Cabin, doors, "By place"),
    FIELD(Cabin, seats, "By number"),
};

}  // namespace

DESCRIBE_RECORD(Reservation, kReservationFields);
DESCRIBE_RECORD(Seat, kSeatFields);
DESCRIBE_RECORD(Door, kDoorFields);
DESCRIBE_RECORD(Cabin, kCabinFields);

}  // namespace backlot
