#include "widgets/viewport/picking.h"

#include "core/peds/occupants.h"
#include "core/world/inspect.h"

namespace backlot::ui {
namespace {

constexpr double kSlackPixels = 6;
constexpr float kOccupantScale = 14;  // Pixels per metre.

Vec2 pixelOf(const ScreenPoint& point) {
    return {point.x, point.y};
}

/// Keeps the best candidate: of those that are hit, the nearest to the eye; else the nearest miss.
struct Choice {
    EntityId entity;
    std::pair<double, double> rank{kSlackPixels, 0};

    void offer(EntityId candidate, double pixelsOutside, double depth) {
        const std::pair offered(std::max(pixelsOutside, 0.0), depth);
        if (offered < rank) {
            rank = offered;
            entity = candidate;
        }
    }
};

/// How far a pixel is from a vehicle or trailer, taken as a few level slices through its box.
template <class Mover>
double pixelsOutside(const Projector& view, const Mover& vehicle, const VehicleType& type, Vec2 pixel) {
    const Vec2 ahead = Vec2(vehicle.forward) * (type.length / 2);
    const Vec2 left = leftOf(Vec2(vehicle.forward)) * (type.width / 2);
    double least = kInfinity;
    for (const double share : {0.1, 0.35, 0.6, 0.9}) {
        const auto corner = [&](Vec2 offset) {
            return pixelOf(view.project(vehicle.position + Vec3(offset, type.height * share)));
        };
        const std::array slice{corner(ahead + left), corner(left - ahead), corner(-ahead - left),
                               corner(ahead - left)};
        least = std::min(least, distanceOutside(slice, pixel));
    }
    return least;
}

EntityId pickJunction(const Map& map, const Projector& view, Vec2 pixel) {
    EntityId best;
    double nearest = kInfinity;
    for (std::uint32_t index = 0; index < map.junctions.size(); ++index) {
        const Junction& junction = map.junctions[index];
        const ScreenPoint centre = view.project(junction.at);
        const double distance = glm::distance(pixelOf(centre), pixel);
        const bool matters = junction.kind == JunctionKind::Crossing || !junction.phases.empty();
        if (matters && centre.valid() && distance < nearest &&
            distance < std::max(radiusOf(map, junction) * centre.scale, kSlackPixels)) {
            nearest = distance;
            best = {EntityKind::Junction, 0, index};
        }
    }
    return best;
}

void offerPeds(const World& world, const Projector& view, Vec2 pixel, Choice& choice) {
    for (const Ped& ped : world.people.peds) {
        const ScreenPoint low = view.project(ped.position + Vec3(0, 0, ped.isSeated() ? 1 : 0));
        const ScreenPoint head = view.project(ped.position + Vec3(0, 0, ped.isSeated() ? 1.3 : 1.6));
        if (!low.valid() || !head.valid() || isMadeDriver(world.people, world.driving, ped)) {
            continue;
        }
        // One inside a vehicle wins a direct hit, but only from near enough to be told from the vehicle.
        const double outside = distanceToSegment(pixelOf(low), pixelOf(head), pixel) - kPedRadius * low.scale;
        if (ped.isOnFoot() || (outside < 0 && low.scale > kOccupantScale)) {
            choice.offer(ped.id, outside, ped.isOnFoot() ? head.depth : 0);
        }
    }
}

/// Only those that stand lower than `ceiling`.
void offerUnits(const CrowdState& units, const Projector& view, Vec2 pixel, double ceiling, Choice& choice) {
    for (std::size_t row = 0; row < units.size(); ++row) {
        const double radius = units.radiusAt(row);
        const ScreenPoint foot = view.project(units.positionAt(row));
        const ScreenPoint head = view.project(units.positionAt(row) + Vec3(0, 0, 3 * radius));
        if (foot.valid() && head.valid() && units.z[row] < ceiling) {
            const double fromAxis = distanceToSegment(pixelOf(foot), pixelOf(head), pixel);
            choice.offer(units.idAt(row), fromAxis - radius * foot.scale * (view.perspective ? 0.6 : 1),
                         foot.depth);
        }
    }
}

/// Where a segment is first inside an outline: 0 at `from`, 1 at `to`.
std::optional<double> shareOfEntry(const Outline& outline, Vec2 from, Vec2 to) {
    if (contains(outline, from)) {
        return 0;
    }
    std::optional<double> first;
    const Vec2 across = leftOf(to - from);
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i] - from;
        const Vec2 b = outline[(i + 1) % outline.size()] - from;
        if ((glm::dot(a, across) > 0) != (glm::dot(b, across) > 0)) {
            const Vec2 crossing = glm::mix(a, b, glm::dot(a, across) / glm::dot(a - b, across));
            const double share = glm::dot(crossing, to - from) / glm::dot(across, across);
            first = share >= 0 && share <= first.value_or(1) ? share : first;
        }
    }
    return first;
}

}  // namespace

EntityId pick(const Assets& assets, const World& world, const Camera& camera, Vec2 pixel,
              EntityId passedOver) {
    const Projector view(camera);
    Choice choice;
    const auto offer = [&](const auto& mover) {
        const VehicleType& type = assets.setup.vehicleTypes[mover.type];
        const ScreenPoint centre = view.project(mover.position + Vec3(0, 0, type.height));
        if (mover.id && centre.valid() &&
            glm::distance(pixelOf(centre), pixel) < type.length * centre.scale + kSlackPixels) {
            choice.offer(mover.id, pixelsOutside(view, mover, type, pixel), centre.depth);
        }
    };
    std::ranges::for_each(world.vehicles, offer);
    std::ranges::for_each(world.driving.trailers, offer);
    offerPeds(world, view, pixel, choice);
    offerUnits(world.crowd, view, pixel, kInfinity, choice);
    if (const auto row =
            passedOver && choice.entity == passedOver ? world.crowd.rowOf(passedOver) : std::nullopt) {
        Choice beneath;
        offerUnits(world.crowd, view, pixel, world.crowd.z[*row] - kOtherFloor, beneath);
        return beneath.entity ? beneath.entity : passedOver;
    }
    const EntityId found = choice.entity ? choice.entity : pickBuilding(assets, world, camera, pixel);
    return found ? found : pickJunction(assets.map, view, pixel);
}

double heightOfBuilding(const Assets& assets, const World& world, std::int32_t building) {
    return world.crowd.stands(building) ? assets.map.authored.buildings[building].height : 0;
}

EntityId pickBuilding(const Assets& assets, const World& world, const Camera& camera, Vec2 pixel) {
    const Projector view(camera);
    const Vec3 ground = camera.groundAt(pixel);
    const Vec3 up = view.towardsEye(ground);
    const auto rayAt = [&](double z) { return Vec2(ground) + Vec2(up) * ((z - ground.z) / up.z); };
    EntityId best;
    double highest = -kInfinity;  // The ray falls, so the highest hit is the nearest.
    for (std::int32_t index = 0; index < std::ssize(assets.map.authored.buildings); ++index) {
        const Building& building = assets.map.authored.buildings[index];
        const double top = std::min(building.floor + heightOfBuilding(assets, world, index), view.eye.z);
        const std::optional<double> share = shareOfEntry(building.outline, rayAt(top), rayAt(building.floor));
        if (share && glm::mix(top, building.floor, *share) > highest) {
            highest = glm::mix(top, building.floor, *share);
            best = buildingId(index);
        }
    }
    return best;
}

double radiusOf(const Map& map, const Junction& junction) {
    double radius = 4;
    for (const Arm& arm : junction.arms) {
        for (const LaneIndex index : arm.in) {
            const Lane& lane = map.lanes[index];
            radius = std::max(radius, glm::distance(lane.pointAt(lane.length), junction.at));
        }
    }
    return radius;
}

Bounds boundsOf(const Assets& assets, const World& world, EntityId entity) {
    Bounds bounds;
    if (entity.kind() == EntityKind::Crowd) {
        for (std::size_t row = 0; row < world.crowd.size(); ++row) {
            if (world.crowd.idAt(row).source() == entity.serial()) {
                bounds.add(Vec2(world.crowd.positionAt(row)));
            }
        }
    } else if (entity.kind() == EntityKind::Building) {
        bounds = backlot::boundsOf(assets.map.authored.buildings[entity.serial()].outline);
    }
    // A crowd with no units is where its waves come out.
    if (const auto pose = bounds.empty() ? poseOf(assets, world, entity) : std::nullopt) {
        bounds.add(Vec2(pose->position));
        bounds = bounds.grown(entity.kind() == EntityKind::Junction
                                  ? radiusOf(assets.map, assets.map.junctions[entity.serial()])
                                  : pose->length / 2);
    }
    return bounds;
}

}  // namespace backlot::ui
