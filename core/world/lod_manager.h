#pragma once

#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

/// Decides each vehicle's tier. It holds only scratch.
class LodManager {
public:
    /// The assets must outlive it.
    explicit LodManager(const Assets& assets) : assets_(assets) {}

    /// Gives each vehicle of frame 0 its first tier.
    void start(World& world, EventSink& events);

    /// Gives a vehicle that has just entered its first tier.
    void admit(World& world, std::uint32_t slot, EventSink& events) const;

    void step(World& world, EventSink& events);

private:
    /// An unpinned vehicle that has or wants a tier with a budget.
    struct Claim {
        std::uint32_t slot;
        float distance;  ///< m from the focus
        Tier tier;
        Tier wanted;
        bool overBudget = false;
    };

    /// Promotes the pinned, lists the claims, and returns how many are pinned.
    int survey(World& world, EventSink& events);
    void keepToBudget(Tier tier, int budget, float hysteresis);
    void decide(World& world, int changes, EventSink& events);
    TierHold holdOf(const World& world, const Claim& claim, const std::array<int, 3>& counts) const;

    const Assets& assets_;
    std::vector<Claim> claims_;
    std::vector<Claim*> rivals_;
};

}  // namespace backlot
