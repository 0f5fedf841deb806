#pragma once

#include "core/peds/ped_context.h"

namespace backlot {

/// A set of doors, one bit for each place.
using DoorSet = std::uint8_t;

constexpr DoorSet only(DoorPlace door) {
    return static_cast<DoorSet>(1U << indexOf(door));
}

struct DoorChoice {
    DoorPlace door = DoorPlace::None;
    int via = kNoSeat;  ///< The seat behind the door; any but the ped's own goal is passed through.
    Because because;

    explicit operator bool() const { return door != DoorPlace::None; }
};

// Each weighs every door by clearance and by the length of the way, and leaves its verdicts in the ped.

/// It passes over the doors that it has found to be `locked`, or has failed to reach.
DoorChoice chooseDoorIn(PedContext& ctx, int seat, DoorSet locked, DoorSet unreached);
DoorChoice chooseDoorOut(PedContext& ctx);

/// Whoever else sits in the seat.
EntityId occupantOf(const PedContext& ctx, int seat);
/// Whether a seated ped is on its way to another seat, or out.
bool isLeaving(const PedContext& ctx, EntityId occupant);
/// Whether the ped can pass through a seat, now or once those who are leaving it have gone.
bool isPassable(const PedContext& ctx, int seat);
/// Reserves a seat to pass through; false while the ped must wait for it, with the reason in `ped.doing`.
bool claimPassage(PedContext& ctx, int seat);

}  // namespace backlot
