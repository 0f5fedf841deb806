#pragma once

#include "core/map/lane.h"

#include <span>

namespace backlot {

/// A vehicle as seen from a lane that it is about to merge with. Positions are as those of an Occupant.
struct Shadow {
    LaneIndex lane = kNoLane;
    std::uint32_t slot = 0;
    float nose = 0;
    /// With a margin, for each size of follower. One for which it lies beyond the nose need not heed it.
    std::array<float, kSizeClasses> tails{};
    float speed = 0;
    float courtesy = 0;   ///< m/s²: the hardest that others will brake to let it in
    bool leased = false;  ///< Those who hold a lease on the lane must let it in, whatever that takes.

    float tailFor(SizeClass follower) const { return tails[static_cast<std::size_t>(follower)]; }
};

/// The shadows on each lane. They are few, and are scratch like the occupancy.
class Shadows {
public:
    void rebuild(std::span<const std::vector<Shadow>> batches) {
        all_.clear();
        for (const std::vector<Shadow>& batch : batches) {
            all_.insert(all_.end(), batch.begin(), batch.end());
        }
        std::ranges::stable_sort(all_, {}, &Shadow::lane);
    }

    bool empty() const { return all_.empty(); }
    std::span<const Shadow> on(LaneIndex lane) const {
        return std::ranges::equal_range(all_, lane, {}, &Shadow::lane);
    }

private:
    std::vector<Shadow> all_;
};

}  // namespace backlot
