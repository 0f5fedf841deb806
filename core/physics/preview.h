#pragma once

#include "core/actors/motion.h"

// The kinematic preview: speed and distance from the controls alone. It knows no map and runs no physics.

namespace backlot {

inline constexpr float kFullThrottle = 5;  ///< m/s² at a traction of 1
inline constexpr float kFullBrake = 8;     ///< m/s² at a brake force of 1

inline void advancePreview(Preview& preview, const Controls& controls, const Handling& handling,
                           float seconds) {
    const float push =
        kFullThrottle * std::max(handling.traction, 0.0F) * std::clamp(controls.throttle, 0.0F, 1.0F);
    const float drag =
        kFullBrake * std::max(handling.brakeForce, 0.0F) * std::clamp(controls.brake, 0.0F, 1.0F);
    preview.speed = controls.handbrake ? 0 : std::max(0.0F, preview.speed + (push - drag) * seconds);
    preview.distance += (controls.reverse ? -1.0 : 1.0) * preview.speed * seconds;
    preview.steerAngle = std::clamp(controls.steer, -1.0F, 1.0F) * std::max(handling.lock, 0.0F);
    preview.lastSlice = seconds;
    ++preview.updates;
}

}  // namespace backlot
