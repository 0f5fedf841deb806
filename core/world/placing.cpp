#include "core/world/placing.h"

#include "core/driving/thinking.h"
#include "core/map/level/level.h"
#include "core/world/task_list.h"
#include "core/world/tier_change.h"

namespace backlot {
namespace {

constexpr double kOnLane = 2.5;  // m from its line

/// Of the wheels of a car that stands along the road.
double shareOnPavement(const Map& map, Vec3 point) {
    constexpr double kHalfTrack = 0.8;  // m
    constexpr double kReach = 10;       // m
    const std::vector<LaneSpot> spots = map.strips.spotsNear({Vec2(point), point.z}, kReach);
    if (spots.empty() || map.lanes[spots[0].lane].isTurn()) {
        return 0;
    }
    const Lane& lane = map.lanes[spots[0].lane];
    const auto isOn = [&](double away) {
        return away > lane.width / 2 && away < lane.width / 2 + map.authored.roads[lane.road].pavement;
    };
    return lane.fromKerb > 0
               ? 0
               : (isOn(spots[0].away - kHalfTrack) ? 0.5 : 0) + (isOn(spots[0].away + kHalfTrack) ? 0.5 : 0);
}

/// That of the lane that it stands on, along its own heading.
float slopeUnder(const Map& map, const Vehicle& vehicle) {
    const std::vector<LaneSpot> spots =
        map.strips.spotsNear({Vec2(vehicle.position), vehicle.position.z}, kOnLane);
    if (spots.empty()) {
        return 0;
    }
    const Lane& lane = map.lanes[spots[0].lane];
    const Vec3 metre = lane.pointAt(spots[0].distance + 0.5) - lane.pointAt(spots[0].distance - 0.5);
    return static_cast<float>(metre.z * glm::dot(Vec2(metre), Vec2(vehicle.forward)));
}

}  // namespace

Vec3 surfaceAt(const Map& map, const Place& place) {
    double lowest = kInfinity;
    for (const LaneSpot& spot : map.strips.spotsNear(place, kOnLane)) {
        lowest = std::min(lowest, map.lanes[spot.lane].pointAt(spot.distance).z);
    }
    constexpr double kHeadroom = 2.7;  // m; under a lower deck, nobody can walk
    const std::vector<double> floors = map.meshes.floorsAt(place.at);
    const double ground = floors.empty() || map.ground.contains(place.at) ? 0 : floors.front();
    const bool onRoad = lowest < (place.z ? kInfinity : ground + kHeadroom);
    const Vec3 point(place.at, onRoad ? lowest : place.z.value_or(ground));
    return point + Vec3(0, 0, kKerbHeight * shareOnPavement(map, point));
}

void placeVehicles(const Assets& assets, World& world, EventSink& events) {
    const std::vector<VehicleType>& types = assets.setup.vehicleTypes;
    for (std::uint32_t index = 0; index < assets.setup.vehicles.size(); ++index) {
        const VehicleSetup& placed = assets.setup.vehicles[index];
        const VehicleType* type = assets.setup.typeOf(placed);
        const EntityId id(EntityKind::Vehicle, kPlacedVehicles, index);
        const auto speed = static_cast<float>(std::max(placed.speed, 0.0));
        Vehicle vehicle{.id = id,
                        .position = surfaceAt(assets.map, placed.at),
                        .forward = directionOf(placed.heading),
                        .speed = speed,
                        .preview = {.speed = speed},
                        .handling = type->handling,
                        .type = static_cast<std::uint8_t>(type - types.data())};
        vehicle.slope = slopeUnder(assets.map, vehicle);
        const std::uint32_t slot = world.fleet().add(vehicle, types);
        world.driving.cabs[slot].temperament = {.ability = static_cast<float>(placed.ability),
                                                .aggression = static_cast<float>(placed.aggression)};
        events.emit(EventKind::Spawned, id, Why::PlacedByScene);
    }
}

void teleport(const Assets& assets, World& world, std::uint32_t slot, const Place& target,
              EventSink& events) {
    Vehicle& vehicle = world.vehicles[slot];
    const Because because(Why::Teleported, {}, glm::distance(Vec2(vehicle.position), target.at));
    events.emit(EventKind::Order, vehicle.id, because);
    vehicle.position = surfaceAt(assets.map, target);

    vehicle.speed = 0;
    vehicle.preview = {};
    dropControls(world.fleet(), slot);
    world.driving.thoughts[slot] = {};
    world.driving.routes[slot] = {};
    if (const auto spots = assets.map.strips.spotsNear({target.at, vehicle.position.z}, 2); !spots.empty()) {
        vehicle.forward = assets.map.lanes[spots[0].lane].directionAt(spots[0].distance);
    }
    vehicle.slope = slopeUnder(assets.map, vehicle);
    if (vehicle.trailer >= 0) {
        lineUp(world.driving.trailers[vehicle.trailer], vehicle, assets.setup.vehicleTypes);
    }
    if (vehicle.tier == Tier::Real) {
        rebuildBodies(assets, world, vehicle);
    }
    slotsOf(allTasks(), world.fleet(), slot, events).restart(because);
}

}  // namespace backlot
