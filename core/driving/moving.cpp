#include "core/driving/moving.h"

#include "core/physics/preview.h"

namespace backlot {
namespace {

void advanceReal(const RoadRules& rules, Vehicle& vehicle, Route& route, const Body& body) {
    reseed(vehicle, route, rules.types[vehicle.type], rules.map, body);
    if (vehicle.tasks < 0 && glm::length(route.offset) > kOffRoute) {
        route = {};  // It was parked on a lane, and has been pushed off it.
    }
    advancePreview(vehicle.preview, vehicle.controls, vehicle.handling, static_cast<float>(kFrameSeconds));
    route.moveOnTo(rules.map, vehicle.preview.distance);
}

void advanceByPreview(const RoadRules& rules, Vehicle& vehicle, Route& route, const Thought& thought) {
    const VehicleType& type = rules.types[vehicle.type];
    Preview& preview = vehicle.preview;
    const double before = preview.distance;
    // With no lane or no handling to drive with, it brakes as a body would that has no intent.
    const bool drivable = route.onRoad() && vehicle.handling.status() == HandlingStatus::Ready;
    advancePreview(preview,
                   drivable ? vehicle.controls : Controls{.steer = vehicle.controls.steer, .brake = 1},
                   drivable ? vehicle.handling : type.handling, static_cast<float>(kFrameSeconds));
    if (vehicle.tier == Tier::Far && preview.distance > thought.grant) {
        preview.distance = std::max(before, thought.grant);
        preview.speed = static_cast<float>((preview.distance - before) * kFramesPerSecond);
    }
    vehicle.speed = preview.speed;
    if (!route.onRoad()) {
        vehicle.position = vehicle.pointAhead(preview.distance - before);
    } else if (preview.distance != before) {
        followRoute(vehicle, route, type, rules.map, preview.distance - before);
    }
}

/// It turns as a car would, with no lane, and rises as its latest thought asks.
void advanceCraft(const VehicleType& type, Vehicle& vehicle, const Thought& thought) {
    Preview& preview = vehicle.preview;
    advancePreview(preview, vehicle.controls, type.handling, static_cast<float>(kFrameSeconds));
    const double moved = preview.speed * kFrameSeconds;
    const double turn = moved * std::tan(toRadians(preview.steerAngle)) / type.wheelbase;
    vehicle.forward = unitOr(Vec2(vehicle.forward) + leftOf(Vec2(vehicle.forward)) * turn);
    vehicle.speed = preview.speed;
    vehicle.slope = 0;
    vehicle.position +=
        Vec3(Vec2(vehicle.forward) * moved, vehicle.tasks >= 0 ? thought.climb * kFrameSeconds : 0);
}

}  // namespace

void advanceVehicle(const RoadRules& rules, Fleet fleet, std::uint32_t slot) {
    Vehicle& vehicle = fleet.vehicles[slot];
    Route& route = fleet.state.routes[slot];
    if (vehicle.tier == Tier::Real) {
        advanceReal(rules, vehicle, route, fleet.reals[vehicle.real].body);
        return;
    }
    if (!route.onRoad() && !rules.types[vehicle.type].hasWheels()) {
        advanceCraft(rules.types[vehicle.type], vehicle, fleet.state.thoughts[slot]);
        return;
    }
    if (vehicle.trailer < 0) {
        advanceByPreview(rules, vehicle, route, fleet.state.thoughts[slot]);
        return;
    }
    const Vehicle before = vehicle;
    advanceByPreview(rules, vehicle, route, fleet.state.thoughts[slot]);
    tow(fleet.state.trailers[vehicle.trailer], before, vehicle, rules.types);
}

}  // namespace backlot
