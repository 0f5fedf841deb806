#pragma once

#include <cmath>
#include <cstdint>

namespace backlot {

/// Frame 0 is the state before the first step.
using Frame = std::int32_t;

inline constexpr int kFramesPerSecond = 30;
inline constexpr double kFrameSeconds = 1.0 / kFramesPerSecond;

inline Frame frameAt(double seconds) {
    return static_cast<Frame>(std::lround(seconds * kFramesPerSecond));
}

constexpr double secondsOf(Frame frames) {
    return static_cast<double>(frames) / kFramesPerSecond;
}

}  // namespace backlot
