#pragma once

#include "core/actors/cabin.h"
#include "core/peds/ped.h"

namespace backlot {

/// An invariant that is broken at this frame. It is kept so that it is recorded once, and not while it lasts.
struct Breach {
    EntityId who;
    Because because;
    bool expected = false;
    std::array<std::byte, 7> padding{};

    static const RecordType kType;
};

/// The part of the world that holds peds, seats and doors.
struct PedState {
    std::vector<Ped> peds;       ///< By id.
    std::vector<PedSlot> slots;  ///< By ped, then by falling priority, then in the order given.
    std::vector<Cabin> cabins;   ///< By the id of their vehicle.
    std::vector<Breach> breaches;
    bool boundaryMode = false;

    void listTables(Tables& tables);

    // Null if there is none.
    Ped* find(EntityId ped);
    const Ped* find(EntityId ped) const;
    Cabin* cabinOf(EntityId vehicle);
    const Cabin* cabinOf(EntityId vehicle) const;
    PedSlot* slotTagged(EntityId ped, std::uint32_t tag);

    /// The first is the one that runs.
    std::span<PedSlot> slotsOf(EntityId ped);
    std::span<const PedSlot> slotsOf(EntityId ped) const;
};

}  // namespace backlot
