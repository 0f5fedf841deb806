#pragma once

#include "core/scene/grid.h"

#include <filesystem>

namespace backlot::bench {

inline constexpr GridOptions kGridCity{.size = 30, .spacing = 200, .lanes = 2};
inline constexpr int kVehicles = 10'000;

/// Simulated seconds. The warm-up lets queues form at the signals before anything is timed.
inline constexpr int kWarmUpSeconds = 120;
inline constexpr int kTimedSeconds = 10;

struct TrafficFigures {
    double updatesPerSecond = 0;
    // These show that both sides do the same work. They are averages over the timed seconds.
    double vehicles = 0;
    double meanSpeed = 0;      ///< m/s
    double shareStanding = 0;  ///< Below kStanding.
};

inline constexpr double kStanding = 0.1;  ///< m/s; SUMO's own threshold

TrafficFigures measureSumo(const std::filesystem::path& folder);

}  // namespace backlot::bench
