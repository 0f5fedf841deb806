#include "core/world/tier_change.h"

#include "core/driving/route/reseeding.h"

namespace backlot {
namespace {

/// Of a vehicle or a trailer, from its pose now and a frame later.
template <class Mover>
Stance stanceBetween(const Mover& now, const Mover& next) {
    const auto yaw = static_cast<float>(angleBetween(Vec2(now.forward), Vec2(next.forward)));
    return {now.position, now.forward, now.slope,
            Vec2f(next.position - now.position) * float{kFramesPerSecond}, yaw * kFramesPerSecond};
}

/// Where the preview would have it a frame later, at the speed that it has.
Vehicle foreseen(const Assets& assets, const World& world, const Vehicle& vehicle) {
    Vehicle next = vehicle;
    Route route = world.driving.routes[world.slotOf(vehicle)];
    const double step = vehicle.preview.speed * kFrameSeconds;
    if (route.onRoad() && step > 0) {
        next.preview.distance += step;
        followRoute(next, route, assets.setup.vehicleTypes[vehicle.type], assets.map, step);
    } else {
        next.position = vehicle.pointAhead(step);
    }
    return next;
}

float axleSpeed(const World& world, const Vehicle& vehicle) {
    const RealVehicle* real = world.realOf(vehicle);
    return real ? std::abs(frontAxleSpeed(real->body)) : static_cast<float>(vehicle.preview.speed);
}

}  // namespace

bool canLeaveReal(const Assets& assets, const World& world, const Vehicle& vehicle) {
    const RealVehicle& real = *world.realOf(vehicle);
    const bool touches = std::ranges::any_of(world.physics.contacts, [&](const Contact& contact) {
        return contact.first.as(EntityKind::Vehicle) == vehicle.id ||
               (contact.second && contact.second.as(EntityKind::Vehicle) == vehicle.id);
    });
    return !touches && isOnCourse(vehicle, world.driving.routes[real.slot], assets.map, real.body);
}

void rebuildBodies(const Assets& assets, World& world, const Vehicle& vehicle) {
    const std::vector<VehicleType>& types = assets.setup.vehicleTypes;
    RealVehicle& real = world.physics.reals[vehicle.real];
    const Vehicle next = foreseen(assets, world, vehicle);
    real.body = bodyOf(vehicle.id, types[vehicle.type], stanceBetween(vehicle, next));
    real.body.controls = vehicle.controls;
    if (vehicle.trailer >= 0) {
        const Trailer& trailer = world.driving.trailers[vehicle.trailer];
        Trailer towed = trailer;
        tow(towed, vehicle, next, types);
        real.trailer = bodyOf(trailer.id, types[trailer.type], stanceBetween(trailer, towed));
        real.trailer.towedBy = vehicle.id;
    }
}

void changeTier(const Assets& assets, World& world, std::uint32_t slot, Tier tier, const Because& because,
                EventSink& events) {
    Vehicle& vehicle = world.vehicles[slot];
    LodRecord& record = world.lod.records[slot];
    record.speedBefore = axleSpeed(world, vehicle);
    if (const RealVehicle* real = world.realOf(vehicle)) {
        reseed(vehicle, world.driving.routes[slot], assets.setup.vehicleTypes[vehicle.type], assets.map,
               real->body);
        vehicle.real = -1;
    }
    vehicle.tier = tier;
    if (tier == Tier::Real) {
        vehicle.real = static_cast<std::int32_t>(world.physics.reals.size());
        world.physics.reals.push_back({.slot = slot});
        rebuildBodies(assets, world, vehicle);
    }
    record.speedAfter = axleSpeed(world, vehicle);
    record.cause = because;
    record.since = events.frame();
    events.emit(EventKind::Tier, vehicle.id, because).state = static_cast<std::uint8_t>(tier);
}

void dropUnusedBodies(World& world) {
    std::vector<RealVehicle>& reals = world.physics.reals;
    std::erase_if(reals, [&](const RealVehicle& real) {
        const Vehicle& vehicle = world.vehicles[real.slot];
        return vehicle.id != real.body.id || vehicle.real < 0;
    });
    for (std::int32_t index = 0; index < std::ssize(reals); ++index) {
        world.vehicles[reals[index].slot].real = index;
    }
}

}  // namespace backlot
