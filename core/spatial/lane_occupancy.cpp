#include "core/spatial/lane_occupancy.h"

#include <numeric>

namespace backlot {

void LaneOccupancy::rebuild(std::size_t laneCount, std::span<const std::vector<Occupant>> batches) {
    // A counting sort by lane, in which each lane's count turns into its end and then into its start.
    starts_.assign(laneCount + 1, 0);
    for (const std::vector<Occupant>& batch : batches) {
        for (const Occupant& occupant : batch) {
            ++starts_[occupant.lane];
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    occupants_.resize(starts_.back());
    for (const std::vector<Occupant>& batch : batches) {
        for (const Occupant& occupant : batch) {
            occupants_[--starts_[occupant.lane]] = occupant;
        }
    }
    // Lanes hold few vehicles, so one insertion sort over all of them is the quickest.
    for (std::size_t i = 1; i < occupants_.size(); ++i) {
        const Occupant moving = occupants_[i];
        std::size_t at = i;
        for (; at > 0 && occupants_[at - 1].lane == moving.lane && occupants_[at - 1].nose > moving.nose;
             --at) {
            occupants_[at] = occupants_[at - 1];
        }
        occupants_[at] = moving;
    }
}

}  // namespace backlot
