#include "core/driving/avoidance/steering.h"

namespace backlot {

double lookOf(const Vehicle& vehicle, float reach) {
    return std::clamp<double>(reach, 0.5, 9 + std::abs(vehicle.speed) * (1 + std::abs(vehicle.speed) / 5));
}

std::vector<SteeringChoice> scoreDirections(const Vicinity& vicinity, Vec2 point, double look) {
    constexpr std::array kFan{0, 6, -6, 13, -13, 22, -22, 33, -33, 46, -46, 62, -62, 80, -80};  // degrees
    constexpr double kForClearRun = 3;
    constexpr double kForRoad = 0.25;
    constexpr double kForSteadiness = 0.15;
    const Vehicle& vehicle = vicinity.vehicle();
    const double heading = headingOf(point - Vec2(frontAxleOf(vehicle, vicinity.type())));
    const Vec2 wheels = directionOf(headingOf(Vec2(vehicle.forward)) + vehicle.preview.steerAngle);
    const bool keepsToRoad = vicinity.isOnRoad({point, vehicle.position.z});
    std::vector<SteeringChoice> choices;
    for (const int degrees : kFan) {
        SteeringChoice& choice = choices.emplace_back(SteeringChoice{directionOf(heading + degrees)});
        choice.probe = vicinity.towards(choice.direction, look);
        choice.score = kForClearRun * choice.probe.clear / look - toRadians(std::abs(degrees)) +
                       (keepsToRoad ? kForRoad * choice.probe.onRoad / look : 0) -
                       kForSteadiness * std::abs(angleBetween(wheels, choice.direction));
    }
    std::ranges::stable_sort(choices, std::greater(), &SteeringChoice::score);
    return choices;
}

}  // namespace backlot
