#include "core/driving/route/reseeding.h"

namespace backlot {
namespace {

Vec2f velocityAhead(const Body& body, float metres) {
    return Vec2f(body.velocity) + leftOf(Vec2f(body.axes[0])) * (body.spin.z * metres);
}

}  // namespace

float frontAxleSpeed(const Body& body) {
    const Vec2f velocity = velocityAhead(body, body.hull.frontAxle);
    return std::copysign(glm::length(velocity), glm::dot(velocity, Vec2f(body.axes[0])));
}

void reseed(Vehicle& vehicle, Route& route, const VehicleType& type, const Map& map, const Body& body) {
    vehicle.preview.speed = std::max(0.0F, frontAxleSpeed(body) * (vehicle.controls.reverse ? -1.0F : 1.0F));
    if (!route.onRoad()) {
        return;
    }
    const Vec3 axle = frontAxleOf(vehicle, type);
    double& reading = vehicle.preview.distance;
    for (int round = 0; round < 2; ++round) {
        reading += glm::dot(Vec2(axle - route.pointAt(map, reading)), route.directionAt(map, reading));
    }
    route.offset = axle - route.pointAt(map, reading);
}

bool hasLostRoute(const Vehicle& vehicle, const Route& route, const Map& map) {
    // Both a little beyond what joining a lane allows, so that the two never take turns.
    constexpr float kFurthest = 13;  // m
    constexpr double kLeastCosine = -0.2;
    return glm::length(route.offset) > kFurthest || std::abs(route.offset.z) > 1.5 * kOtherFloor ||
           glm::dot(route.directionAt(map, vehicle.preview.distance), Vec2(vehicle.forward)) < kLeastCosine;
}

bool isOnCourse(const Vehicle& vehicle, const Route& route, const Map& map, const Body& body) {
    constexpr float kUpright = 0.95F;  // cosine
    constexpr float kInLane = 0.5F;    // m
    constexpr float kStill = 0.05F;    // m/s
    constexpr float kSliding = 0.5F;   // m/s
    if (body.axes[2].z < kUpright || !std::ranges::all_of(body.wheels, &Wheel::onGround)) {
        return false;
    }
    if (const bool still = glm::length(body.velocity) < kStill; still || !route.onRoad()) {
        return still && glm::length(route.offset) < kOffRoute;
    }
    const Vec2f along(route.directionAt(map, vehicle.preview.distance));
    const Vec2f front = velocityAhead(body, body.hull.frontAxle);
    // The offset fades with distance, which at speed would show as a drift sideways.
    constexpr float kMostDrift = 2.5F;  // m of offset times m/s
    return glm::length(route.offset) < std::min(kInLane, kMostDrift / glm::length(front)) &&
           glm::dot(along, front) > -kStill && std::abs(cross(along, front)) < kSliding &&
           std::abs(cross(vehicle.forward, velocityAhead(body, body.hull.rearAxle))) < kSliding;
}

}  // namespace backlot
