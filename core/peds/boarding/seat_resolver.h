#pragma once

#include "core/peds/people.h"

namespace backlot {

/// The seat that an Enter should make for: the one that it wants, or if it may, the first free passenger's
/// seat in place of one that it cannot have; for a shuffle that names none, the nearest free one. kNoSeat if
/// the vehicle is full.
int seatFor(const Cabin& cabin, const Layout& layout, const Ped& ped, const PedSlot& slot);

/// What a ped's body asks of the resolver.
struct Arrival {
    int seat = kNoSeat;   ///< None for the entry point outside.
    bool present = true;  ///< The body is there. If it is not, the resolver can only refuse.
};

/// Repairs the stale records that it meets, and has the authority seat, move or unseat the ped.
/// `because` receives the reason for what it did; it stays empty, as does the resolution, if it did nothing.
ResolverResult resolveSeat(const People& people, Cabin& cabin, Ped& ped, const PedSlot& slot, Arrival arrival,
                           Because& because);

}  // namespace backlot
