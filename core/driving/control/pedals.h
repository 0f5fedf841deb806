#pragma once

#include "core/driving/drive_context.h"
#include "core/physics/preview.h"

namespace backlot {

/// The pedals that bring a body to a speed, which is negative in reverse. It stops before it changes gear.
inline Controls pedalsFor(const DriveContext& ctx, float speed, float steer) {
    constexpr float kFirmly = 0.35F;  // of the brake
    constexpr float kGain = 2.5F;     // m/s² for each m/s that it lacks
    constexpr float kMost = 3;        // m/s²
    const float sign = speed < 0 ? -1 : 1;
    const float now = sign * (ctx.speed() - ctx.rollsBackAt());
    if (speed == 0 || now < -0.3F || now > std::abs(speed) + 0.15F) {
        return {.steer = steer, .brake = kFirmly, .reverse = ctx.rollsBackAt() > 0};
    }
    const float push = std::min(kGain * (std::abs(speed) - now), kMost) + sign * kGravity * ctx.vehicle.slope;
    return {.steer = steer,
            .throttle = push / std::max(kFullThrottle * ctx.vehicle.handling.traction, 0.01F),
            .reverse = speed < 0};
}

}  // namespace backlot
