#include "widgets/driving/hand_controls.h"

#include <algorithm>
#include <cmath>

namespace backlot::ui {
namespace {

// Of the wheel's travel from the centre, in a second.
constexpr double kTurnRate = 2.5;
constexpr double kReturnRate = 5;
/// m/s. Above it the wheel's reach shrinks, so that a held key corners at about what tyres can give.
constexpr double kFullLockSpeed = 6;
constexpr double kLeastReach = 0.04;
/// Steer moves in steps, or every change of speed in a bend would be a new command.
constexpr double kSteerStep = 0.01;
constexpr double kStanding = 0.3;  // m/s

}  // namespace

Controls HandControls::advance(const DrivingKeys& keys, double speed, double seconds) {
    const double wanted = (keys.left ? 1 : 0) - (keys.right ? 1 : 0);
    const double most = seconds * (wanted * wheel_ >= 0 && wanted != 0 ? kTurnRate : kReturnRate);
    wheel_ += std::clamp(wanted - wheel_, -most, most);
    const double reach =
        std::max(std::pow(kFullLockSpeed / std::max(std::abs(speed), kFullLockSpeed), 2), kLeastReach);

    const bool brakes =
        (keys.back && (keys.ahead || speed > kStanding)) || (keys.ahead && speed < -kStanding);
    return {.steer = static_cast<float>(std::round(wheel_ * reach / kSteerStep) * kSteerStep),
            .throttle = (keys.ahead || keys.back) && !brakes ? 1.0F : 0.0F,
            .brake = brakes ? 1.0F : 0.0F,
            .handbrake = keys.handbrake,
            .reverse = speed < -kStanding || (keys.back && !brakes)};
}

}  // namespace backlot::ui
