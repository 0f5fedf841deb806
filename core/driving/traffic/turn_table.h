#pragma once

#include "core/map/map.h"

namespace backlot {

/// The little that each frame asks of every lease and request, packed so that it stays in the cache.
class TurnTable {
public:
    explicit TurnTable(const Map& map) {
        entries_.reserve(map.lanes.size());
        for (const Lane& lane : map.lanes) {
            entries_.push_back(lane.junction << 2 | (lane.zips ? 1 : 0) | (lane.merges ? 2 : 0));
        }
    }

    std::int32_t junctionOf(LaneIndex lane) const { return entries_[lane] >> 2; }
    bool zips(LaneIndex lane) const { return (entries_[lane] & 1) != 0; }
    bool merges(LaneIndex lane) const { return (entries_[lane] & 2) != 0; }

private:
    std::vector<std::int32_t> entries_;
};

}  // namespace backlot
