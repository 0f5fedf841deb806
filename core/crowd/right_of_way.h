#pragma once

#include "core/crowd/crowd_state.h"
#include "core/events/event.h"

#include <atomic>

// Crowds that block each other take turns. The one that has the right of way ranks half a step higher, so the
// other makes way for it.

namespace backlot::crowd {

/// s for which a unit is stalled against a stranger before its crowd asks for the right of way.
inline constexpr float kInsistAfter = 3;

/// What the units of each crowd met in one step. Any thread may report.
class Standoffs {
public:
    explicit Standoffs(std::size_t crowds) : blockers_(crowds), claims_(crowds) {}

    void reportBlocked(std::uint32_t crowd, std::size_t row, std::uint32_t by);
    /// Some unit of the crowd is near one that must make way for it.
    void reportClaim(std::uint32_t crowd) { claims_[crowd] = true; }

    /// Ends the turns that are over, and begins new ones.
    void settle(CrowdState& state, Frame frame, EventSink& events) const;

private:
    /// The greatest report: one more than the blocking crowd in the high half, and the row that it blocks.
    std::vector<std::atomic<std::uint64_t>> blockers_;
    std::vector<bool> claims_;
};

/// Whether a unit that is stalled against another has cause to ask for the right of way.
bool isStandoff(const CrowdState& state, std::size_t row, std::uint32_t blockingCrowd, bool blockerRests);

}  // namespace backlot::crowd
