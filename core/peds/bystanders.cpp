#include "core/peds/bystanders.h"

#include "core/driving/avoidance/avoidance.h"

namespace backlot {
namespace {

/// The nearest clear spot beside the vehicle's way, towards the kerb if there is one.
std::optional<Vec2> refugeFrom(const People& people, Street& street, const Vehicle& vehicle, const Ped& ped) {
    constexpr double kFurthest = 6;  // m
    const VehicleType& type = people.types[vehicle.type];
    const Footprint body = vehicle.footprint(type);
    const double kerb = type.layout.seats[kDriverSeat].y > 0 ? -1 : 1;
    const Clutter clutter = street.clutterNear(ped.position, 2 * kFurthest);
    for (const double side : {kerb, -kerb}) {
        for (int metres = 1; metres < kFurthest; ++metres) {
            const Vec2 spot =
                body.toWorld({body.toLocal(Vec2(ped.position)).x, side * (body.halfWidth + metres + 0.3)});
            if (clutter.isClear(spot, spot) && street.groundNear({spot, ped.position.z}, kPedRadius)) {
                return spot;
            }
        }
    }
    return std::nullopt;
}

}  // namespace

Bystanders::Bystanders(const People& people) {
    for (const Ped& ped : people.state.peds) {
        if (isInTheOpen(ped)) {
            all_.add(Vec2(ped.position), {ped.id, ped.position, kPedRadius});
        }
    }
    for (const Cabin& cabin : people.state.cabins) {
        for (const DoorPlan& plan : people.layoutOf(cabin).doors) {
            if (const double angle = cabin.door(plan.place).angle(); angle > 0) {
                const Vec2 edge = people.footprintOf(cabin).toWorld(plan.edgeAt(angle));
                all_.add(edge, {cabin.vehicle, {edge, people.vehicleOf(cabin).position.z}});
            }
        }
    }
    all_.sort();
}

std::optional<Sighting> Bystanders::nearestIn(Vec3 start, Vec2 direction, double length,
                                              double halfWidth) const {
    Bounds bounds;
    bounds.add(Vec2(start));
    bounds.add(Vec2(start) + direction * length);
    std::optional<Sighting> nearest;
    all_.forEachIn(bounds.grown(halfWidth + kPedRadius), [&](const Obstacle& obstacle) {
        const Vec2 between(obstacle.at - start);
        const double ahead = glm::dot(between, direction);
        const double distance = std::max(ahead - obstacle.radius, 0.0);
        if (ahead > 0 && distance < (nearest ? nearest->distance : length) &&
            std::abs(cross(direction, between)) < halfWidth + obstacle.radius &&
            std::abs(obstacle.at.z - start.z) < kOtherFloor + ahead / 10) {
            nearest = {obstacle.who, distance};
        }
    });
    return nearest;
}

std::vector<PedSlot> stepsAside(const People& people, Street& street) {
    const auto isIdle = [&](const Ped& ped) {
        return ped.isOnFoot() && people.state.slotsOf(ped.id).empty();
    };
    std::vector<PedSlot> walks;
    if (std::ranges::none_of(people.state.peds, isIdle)) {
        return walks;
    }
    for (const Vehicle& vehicle : people.fleet.vehicles) {
        const auto* avoidance =
            vehicle.tasks >= 0 && vehicle.speed < kWalkingPace
                ? findTask<Avoidance>(people.tasks, people.fleet.tasks.stacks[vehicle.tasks])
                : nullptr;
        const Ped* ped = avoidance ? people.state.find(avoidance->limiter.other) : nullptr;
        if (!ped || !isIdle(*ped) || !(ped->givesWay || avoidance->limiter.reason == Why::Nudges) ||
            std::ranges::count(walks, ped->id, &PedSlot::ped) > 0) {
            continue;
        }
        if (const std::optional<Vec2> refuge = refugeFrom(people, street, vehicle, *ped)) {
            walks.push_back({.ped = ped->id,
                             .identity = eventTask(PedTask::WalkTo, kStepAsidePriority, vehicle.id),
                             .cause = {Why::StepsAside, vehicle.id},
                             .target = {*refuge, ped->position.z},
                             .targetHasHeight = true});
        }
    }
    return walks;
}

}  // namespace backlot
