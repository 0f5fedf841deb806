#pragma once

#include "core/driving/drive_context.h"
#include "core/driving/traffic/turn_table.h"

namespace backlot {

/// Those who hold a lease of each junction in one frame, and what room they leave for a request.
class Holders {
public:
    /// It outlives the frame, so that its memory is used again.
    struct Scratch {
        std::vector<std::int32_t> first;  ///< By junction, into the world's leases; -1 ends a list.
        std::vector<std::int32_t> next;   ///< By lease.
    };

    Holders(const Surroundings& around, Fleet fleet, const TurnTable& turns, Frame now, Scratch& scratch);

    void add(const Lease& lease);

    /// `promised` is the room that is kept for others, besides those with a lease.
    Because checkExit(const JunctionRequest& request, float promised) const;
    /// It names one that stands in the way before any that moves, since that is the one that time will not
    /// clear.
    Because checkLeases(const JunctionRequest& request) const;
    /// The turn in which the holder of a lease stands, if it does.
    LaneIndex turnBlockedBy(EntityId holder, std::int32_t junction) const;

    /// As Junction::clearAt. A trailer cuts across more than its class sweeps, so on a bend it takes the
    /// whole junction.
    float clearAt(LaneIndex turn, const VehicleType& type, LaneIndex otherTurn,
                  const VehicleType& otherType) const;
    /// Vehicles from one lane keep apart by following, except round a dead end, whose loop meets itself.
    bool follows(LaneIndex turn, LaneIndex other) const;
    float queueLengthOf(std::uint32_t slot) const;
    const VehicleType& typeOf(std::uint32_t slot) const {
        return around_.rules.types[fleet_.vehicles[slot].type];
    }

private:
    void enlist(const Lease& lease);
    /// Whether its holder has left the junction by a short loop, and is now behind whoever waits at that
    /// turn.
    bool queuesFor(const Lease& lease, LaneIndex turn) const;
    /// Clearances are those of the longest of a class. Once a shorter one is straight on its exit, only its
    /// tail matters, so it counts as that much further on.
    double progressOf(const Lease& lease) const;
    /// One that has only just been let in is about to move.
    bool stands(const Lease& lease) const;

    const Surroundings& around_;
    const Map& map_;
    Fleet fleet_;
    const TurnTable& turns_;
    Frame now_;
    std::vector<std::int32_t>& first_;
    std::vector<std::int32_t>& next_;
};

}  // namespace backlot
