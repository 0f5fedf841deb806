#include "core/peds/walking/street.h"

#include "core/base/polygon.h"

namespace backlot {
namespace {

constexpr double kTouch = kPedRadius - 0.02;  // m; a line that only grazes something is clear

double distanceBetween(Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
    if (cross(b - a, c - a) * cross(b - a, d - a) < 0 && cross(d - c, a - c) * cross(d - c, b - c) < 0) {
        return 0;
    }
    return std::min({distanceToSegment(a, b, c), distanceToSegment(a, b, d), distanceToSegment(c, d, a),
                     distanceToSegment(c, d, b)});
}

bool touches(const Footprint& box, Vec2 from, Vec2 to) {
    if (distanceToSegment(from, to, Vec2(box.centre)) > box.halfLength + box.halfWidth + kTouch) {
        return false;
    }
    const std::array<Vec2, 5> corners{{{box.halfLength, box.halfWidth},
                                       {-box.halfLength, box.halfWidth},
                                       {-box.halfLength, -box.halfWidth},
                                       {box.halfLength, -box.halfWidth},
                                       {box.halfLength, box.halfWidth}}};
    const Vec2 a = box.toLocal(from);
    const Vec2 b = box.toLocal(to);
    for (std::size_t i = 1; i < corners.size(); ++i) {
        if (distanceBetween(a, b, corners[i - 1], corners[i]) < kTouch) {
            return true;
        }
    }
    return box.distanceTo(from) < 0;
}

Vec2 outOf(const Footprint& box, Vec2 point) {
    if (box.distanceTo(point) >= kPedRadius) {
        return point;
    }
    const Vec2 half{box.halfLength, box.halfWidth};
    const Vec2 local = box.toLocal(point);
    const Vec2 nearest = glm::clamp(local, -half, half);
    if (nearest != local) {
        return box.toWorld(nearest + unitOr(local - nearest) * kPedRadius);
    }
    return box.toWorld(half.x - std::abs(local.x) < half.y - std::abs(local.y)
                           ? Vec2(std::copysign(half.x + kPedRadius, local.x), local.y)
                           : Vec2(local.x, std::copysign(half.y + kPedRadius, local.y)));
}

Vec2 outOf(const WallSegment& wall, Vec2 point) {
    const Vec2 nearest = wall.from + (wall.to - wall.from) * nearestShare(wall.from, wall.to, point);
    if (glm::distance(nearest, point) >= kPedRadius) {
        return point;
    }
    return nearest + unitOr(point - nearest, -leftOf(unitOr(wall.to - wall.from))) * kPedRadius;
}

Vec2 outOfWalls(std::span<const WallSegment> walls, Vec2 point) {
    // In a sharp corner each wall pushes it back into the other.
    for (int round = 0; round < 4; ++round) {
        const Vec2 before = point;
        for (const WallSegment& wall : walls) {
            point = outOf(wall, point);
        }
        if (point == before) {
            break;
        }
    }
    return point;
}

/// In steps so short that it cannot pass through a wall.
Vec2 slideAlongWalls(std::span<const WallSegment> walls, Vec2 from, Vec2 to) {
    const int steps = std::max(1, static_cast<int>(std::ceil(glm::distance(from, to) / (kPedRadius / 2))));
    if (walls.empty() || steps == 1) {
        return outOfWalls(walls, to);
    }
    const Vec2 step = (to - from) / static_cast<double>(steps);
    for (int i = 0; i < steps; ++i) {
        from = outOfWalls(walls, from + step);
    }
    return from;
}

}  // namespace

Footprint Bodywork::sweep(double seconds) const {
    Footprint swept = footprint;
    swept.centre += Vec3(swept.forward * (speed * seconds / 2), 0);
    swept.halfLength += std::abs(speed) * seconds / 2;
    return swept;
}

bool Clutter::isClear(Vec2 from, Vec2 to) const {
    return std::ranges::none_of(
               vehicles,
               [&](const Bodywork& other) { return other.stands() && touches(other.footprint, from, to); }) &&
           std::ranges::none_of(walls, [&](const WallSegment& wall) {
               return distanceBetween(from, to, wall.from, wall.to) < kTouch;
           });
}

Vec2 Clutter::pushedOut(Vec2 point) const {
    return slide(point, point);
}

Vec2 Clutter::slide(Vec2 from, Vec2 to) const {
    for (const Bodywork& other : vehicles) {
        to = outOf(other.footprint, to);
    }
    return slideAlongWalls(walls, from, to);
}

std::vector<Bodywork> Street::vehiclesNear(Vec3 point, double reach) {
    if (!vehicles_) {
        vehicles_.emplace();
        const auto add = [&](const auto& mover) {
            const Footprint footprint = mover.footprint(people_.types[mover.type]);
            vehicles_->add(Vec2(mover.position), {mover.id, footprint, mover.speed});
            longestVehicle_ = std::max(longestVehicle_, footprint.halfLength + footprint.halfWidth);
        };
        for (const Vehicle& vehicle : people_.fleet.vehicles) {
            if (vehicle.id) {
                add(vehicle);
            }
        }
        std::ranges::for_each(people_.fleet.state.trailers, add);
        vehicles_->sort();
    }
    std::vector<Bodywork> near;
    vehicles_->forEachIn(Bounds{point, point}.grown(reach + longestVehicle_), [&](const Bodywork& other) {
        const double away = other.footprint.distanceTo(point);
        if (away < reach && std::abs(other.footprint.centre.z - point.z) < kOtherFloor + away / 10) {
            near.push_back(other);
        }
    });
    return near;
}

Clutter Street::clutterNear(Vec3 point, double reach) {
    constexpr double kStepOver = 0.4;  // m
    Clutter clutter{vehiclesNear(point, reach),
                    level_.wallsNear(Bounds{point, point}.grown(reach), workers_)};
    std::erase_if(clutter.walls, [&](const WallSegment& wall) {
        return wall.top < point.z + kStepOver || wall.bottom > point.z + kOtherFloor;
    });
    return clutter;
}

const SortedByX<std::uint32_t>& Street::walkers() {
    if (!walkers_) {
        walkers_.emplace();
        for (std::uint32_t index = 0; index < people_.state.peds.size(); ++index) {
            if (const Ped& ped = people_.state.peds[index]; isInTheOpen(ped)) {
                walkers_->add(Vec2(ped.position), index);
            }
        }
        walkers_->sort();
    }
    return *walkers_;
}

const nav::NavMesh& Street::navMesh() {
    if (!navMesh_) {
        navMesh_ = &level_.navMesh(kPedRadius, workers_);
    }
    return *navMesh_;
}

std::optional<Vec3> Street::groundNear(const Place& place, double reach) {
    return navMesh().nearest({place.at, place.z}, reach);
}

nav::Path Street::pathBetween(Vec3 from, const Place& to) {
    // A ped's own liking for grass, road, pavement and crossing, on top of the map's costs.
    std::array<double, nav::kWalkableAreas> costs{1.3, 4, 1, 1};
    std::ranges::transform(costs, level_.pathOptions(workers_).costs, costs.begin(), std::multiplies());
    return navMesh().path({Vec2(from), from.z}, {to.at, to.z}, {.costs = costs});
}

bool isInTheOpen(const Ped& ped) {
    return ped.isOnFoot() || ped.posture.door != DoorPlace::None;
}

}  // namespace backlot
