#pragma once

#include "core/peds/ped_slot.h"

namespace backlot {

/// A change of seats is an Enter on the same vehicle.
NAMED_ENUM(IntentKind, None, Enter, Exit)

/// Rejected: the system said no, and a retry may make sense. Aborted: upstream withdrew, so never retry.
NAMED_ENUM(IntentState, None, Requested, Accepted, Completed, Rejected, Aborted)

/// What a ped wants of a vehicle. It stays in its last state until the ped has another.
struct BoardingIntent {
    TaskIdentity source;
    Because because;
    std::uint32_t serial = 0;
    std::uint32_t revision = 0;
    Frame since = 0;
    IntentKind kind = IntentKind::None;
    IntentState state = IntentState::None;
    std::int8_t seat = kNoSeat;
    std::byte padding{};

    static const RecordType kType;

    bool inFlight() const { return state == IntentState::Requested || state == IntentState::Accepted; }
    bool pairsWith(const PedSlot& slot) const {
        return state != IntentState::None && source == slot.identity;
    }
};

}  // namespace backlot
