#pragma once

#include "core/actors/layout.h"
#include "core/base/frame.h"
#include "core/schema/field.h"

namespace backlot {

/// A ped's claim on a seat, for as long as one intent of it is open.
struct Reservation {
    EntityId holder;
    std::uint32_t serial = 0;
    Frame since = 0;

    static const RecordType kType;
};

struct Seat {
    EntityId occupant;
    Reservation reservation;
    bool inPassing = false;
    bool outOfUse = false;
    std::array<std::byte, 6> padding{};

    static const RecordType kType;
};

NAMED_ENUM(DoorState, Closed, Opening, Open, Closing)

struct Door {
    EntityId holder;
    EntityId user;
    EntityId asker;
    Frame openUntil = 0;
    Frame askedAt = 0;
    float open = 0;
    float widest = 0;
    DoorState state = DoorState::Closed;
    bool locked = false;
    bool blocked = false;
    std::array<std::byte, 5> padding{};

    static const RecordType kType;

    /// Degrees by which it stands out from the body.
    double angle() const { return double{open} * widest; }
};

/// A vehicle's seats and doors. It has one only while they matter: without one its doors are shut and
/// unlocked, and its driver, if it has one, is a token.
struct Cabin {
    EntityId vehicle;
    EntityId boarder;
    EntityId heldBy;
    std::uint32_t slot = 0;
    std::uint32_t serial = 0;
    std::uint16_t strangers = 0;
    std::uint8_t seatCount = 0;
    bool overturned = false;
    bool holds = false;
    bool wanted = false;
    std::array<std::byte, 2> padding{};
    std::array<Door, kDoorPlaces> doors{};
    std::array<Seat, kMostSeats> seats{};

    static const RecordType kType;

    bool hasSeat(int seat) const { return seat >= 0 && seat < seatCount; }
    bool isUsable(int seat) const { return !overturned && !seats[seat].outOfUse; }
    Door& door(DoorPlace place) { return doors[indexOf(place)]; }
    const Door& door(DoorPlace place) const { return doors[indexOf(place)]; }
};

}  // namespace backlot
