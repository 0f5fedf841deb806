#include "core/world/crowd_scenery.h"

#include "core/crowd/unit_finder.h"

namespace backlot {
namespace {

/// m ahead of a waiting vehicle that units clear, so that it can pull away.
constexpr double kLeastWarning = 4;

/// m; more than any unit senses beyond its own radius.
constexpr double kSensedFrom = 8;

double warningOf(const World& world, const Vehicle& vehicle) {
    return kLeastWarning + double{vehicle.preview.speed} * world.crowd.tuning.vehicleWarning;
}

void addTrailers(const Assets& assets, const World& world, CrowdScenery& scenery) {
    for (const Trailer& trailer : world.driving.trailers) {
        const Footprint& body =
            scenery.vehicles.emplace_back(trailer.footprint(assets.setup.vehicleTypes[trailer.type]));
        if (trailer.speed != 0) {
            // It cuts across corners, so it needs more room than its tractor.
            scenery.keptClear.emplace_back(body).halfWidth += 2 * world.crowd.tuning.vehicleMargin;
        }
    }
}

CrowdScenery emptyScenery(const World& world) {
    return {.locate = [&world](EntityId id) {
        const Vehicle* vehicle = world.findVehicle(id);
        return vehicle != nullptr ? std::optional(vehicle->position) : std::nullopt;
    }};
}

}  // namespace

void addGroundNeeded(const Assets& assets, const World& world, std::size_t slot,
                     std::vector<Footprint>& ground) {
    const Vehicle& vehicle = world.vehicles[slot];
    if (vehicle.tasks < 0 && vehicle.preview.speed == 0) {
        return;
    }
    const VehicleType& type = assets.setup.vehicleTypes[vehicle.type];
    const Footprint body = vehicle.footprint(type);
    const double halfWidth = body.halfWidth + world.crowd.tuning.vehicleMargin;
    const double warning = warningOf(world, vehicle);
    const Route& route = world.driving.routes[slot];
    if (!route.onRoad() || vehicle.controls.reverse) {
        const Vec2 heading = vehicle.controls.reverse ? -body.forward : body.forward;
        ground.push_back({body.centre + Vec3(heading * (warning / 2), 0), heading,
                          body.halfLength + warning / 2, halfWidth});
        return;
    }

    // The same straight pieces along which its driver looks, so that it never waits for a unit that is
    // content.
    ground.push_back({body.centre, body.forward, body.halfLength, halfWidth});
    Vec3 from = vehicle.pointAhead(body.halfLength);
    for (double covered = 0, piece = kLeastWarning; covered < warning;) {
        covered += std::exchange(piece, 2 * piece);
        const Vec3 to =
            route.pointAt(assets.map, vehicle.preview.distance + type.overhang + std::min(covered, warning));
        ground.push_back({(from + to) / 2.0, unitOr(Vec2(to - from), body.forward),
                          glm::length(Vec2(to - from)) / 2, halfWidth});
        from = to;
    }
}

CrowdScenery bodiesIn(const Assets& assets, const World& world) {
    CrowdScenery scenery = emptyScenery(world);
    for (const Vehicle& vehicle : world.vehicles) {
        if (vehicle.id) {
            scenery.vehicles.push_back(vehicle.footprint(assets.setup.vehicleTypes[vehicle.type]));
        }
    }
    addTrailers(assets, world, scenery);
    return scenery;
}

CrowdScenery sceneryOf(const Assets& assets, const World& world) {
    CrowdScenery scenery = emptyScenery(world);
    if (world.vehicles.empty() || world.crowd.size() == 0) {
        return scenery;
    }
    const UnitFinder units(world.crowd);
    for (std::size_t slot = 0; slot < world.vehicles.size(); ++slot) {
        const Vehicle& vehicle = world.vehicles[slot];
        if (!vehicle.id) {
            continue;
        }
        const Footprint body = vehicle.footprint(assets.setup.vehicleTypes[vehicle.type]);
        if (vehicle.tasks < 0 && std::abs(vehicle.speed) < 0.1F) {
            scenery.parked.push_back(body);
        }
        if (units.mayBeIn(body.bounds().grown(warningOf(world, vehicle) + kSensedFrom))) {
            scenery.vehicles.push_back(body);
            addGroundNeeded(assets, world, slot, scenery.keptClear);
        }
    }
    addTrailers(assets, world, scenery);
    return scenery;
}

}  // namespace backlot
