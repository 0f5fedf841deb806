#include "core/driving/traffic/congestion.h"

namespace backlot {

void spreadCongestion(const Map& map, const LaneOccupancy& occupancy, Frame frame,
                      std::vector<float>& congestion) {
    constexpr std::size_t kPeriod = 2 * kFramesPerSecond;
    constexpr float kCrawling = 1;      // m/s
    constexpr float kHandedOn = 0.85F;  // of what lies beyond the next junction
    constexpr float kLearnt = 0.25F;    // of the difference, so that one red light counts for little
    constexpr float kNothing = 0.01F;
    if (congestion.empty()) {
        congestion.resize(std::ranges::find_if(map.lanes, &Lane::isTurn) - map.lanes.begin());
    }
    const std::size_t share = frame % kPeriod;
    for (std::size_t index = congestion.size() * share / kPeriod;
         index < congestion.size() * (share + 1) / kPeriod; ++index) {
        const Lane& lane = map.lanes[index];
        float beyond = 0;
        float ways = 0;
        for (const Lane& turn : map.after(lane)) {
            beyond += turn.roams.has(SizeClass::Car) ? congestion[turn.firstNext] : 0;
            ways += turn.roams.has(SizeClass::Car) ? 1.0F : 0.0F;
        }
        const auto standing =
            std::ranges::count_if(occupancy.on(static_cast<LaneIndex>(index)), [](const Occupant& one) {
                return one.speed < kCrawling && one.presence == Presence::Traffic;
            });
        const float now = static_cast<float>(standing) + kHandedOn * beyond / std::max(ways, 1.0F);
        const float learnt = std::lerp(congestion[index], now, kLearnt);
        congestion[index] = learnt < kNothing ? 0 : learnt;
    }
}

}  // namespace backlot
