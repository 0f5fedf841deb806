#pragma once

#include "core/driving/traffic/holders.h"
#include "core/driving/traffic/signal_board.h"
#include "core/driving/traffic/turn_table.h"

namespace backlot {

/// The one policy for entering junctions: signals, right of way, and room on the far side. It keeps only
/// scratch; the leases are the world's.
class JunctionArbiter {
public:
    explicit JunctionArbiter(const TurnTable& turns) : turns_(turns) {}

    /// Ends the leases that are spent or cannot be used, then answers each request in its route.
    void settle(const Surroundings& around, Fleet fleet, std::span<const JunctionRequest> requests,
                EventSink& events);

private:
    /// A request, with what orders it among those for its junction.
    struct Claim {
        const JunctionRequest* request;
        std::int32_t junction;
        std::uint8_t rightOfWay;
        bool
            urgent;  ///< It stands in the junction or in a ring of waiting vehicles, or has waited very long.
        bool overdue;                 ///< It has run out of patience, and others let it go.
        bool starving;                ///< It has waited so long that others let it go even where lanes merge.
        float seconds;                ///< Until it reaches the line.
        LaneIndex onlyFor = kNoLane;  ///< If it is set, only those who want this turn respect the claim.
    };
    struct Round;

    const TurnTable& turns_;
    SignalBoard signals_;
    std::vector<std::uint8_t> contested_;  ///< By junction: someone may be let in there.
    std::vector<Claim> claims_;
    std::vector<Claim> pending_;  ///< Of one junction: earlier claims that later ones must respect.
    std::vector<Claim> starved_;  ///< And those that are overdue, with their exits full.
    Holders::Scratch holders_;
};

}  // namespace backlot
