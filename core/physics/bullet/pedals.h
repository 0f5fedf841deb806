#pragma once

#include "core/physics/body.h"
#include "core/physics/preview.h"

namespace backlot {

/// What the controls of a vehicle ask of its wheels, and of its trailer's, by the preview's rules.
struct Pedals {
    explicit Pedals(const Body& driven)
        : push((driven.controls.reverse ? -kFullThrottle : kFullThrottle) * driven.handling.traction *
               (driven.controls.handbrake ? 0 : std::clamp(driven.controls.throttle, 0.0F, 1.0F))),
          brake(kFullBrake * driven.handling.brakeForce * std::clamp(driven.controls.brake, 0.0F, 1.0F)),
          handbrake(driven.controls.handbrake) {}

    float push;   ///< m/s²; negative in reverse
    float brake;  ///< m/s²
    bool handbrake;
};

}  // namespace backlot
