#include "core/driving/avoidance/hazards.h"

#include "core/map/level/level_navmesh.h"

namespace backlot {

std::vector<Footprint> wallsIn(const LevelNavMesh& level, const Workers& workers, const Bounds& bounds,
                               double height, double over) {
    std::vector<Footprint> walls;
    for (const WallSegment& wall : level.wallsNear(bounds, workers)) {
        if (wall.bottom < height + kOtherFloor && wall.top > height + over) {
            walls.push_back({Vec3((wall.from + wall.to) / 2.0, height), unitOr(wall.to - wall.from),
                             glm::distance(wall.from, wall.to) / 2, 0});
        }
    }
    return walls;
}

std::vector<Hazard> hazardsNear(const DriveContext& ctx, double reach, double reachOfWalls) {
    const Surroundings& around = ctx.around;
    const Vec3 here = ctx.vehicle.position;
    std::vector<Hazard> hazards;
    for (const Footprint& wall : wallsIn(around.rules.level, around.workers,
                                         Bounds{Vec2(here), Vec2(here)}.grown(reachOfWalls), here.z)) {
        hazards.push_back({wall});
    }
    const auto add = [&](const auto& mover) {
        const VehicleType& type = around.rules.types[mover.type];
        const double away = glm::distance(mover.position, here);
        const double slope = type.hasWheels() ? away / 10 : 0;
        if (mover.id && mover.id.as(EntityKind::Vehicle) != ctx.vehicle.id &&
            away < reach + type.length / 2 && std::abs(mover.position.z - here.z) < kOtherFloor + slope) {
            hazards.push_back({mover.footprint(type), mover.id.as(EntityKind::Vehicle), mover.speed});
        }
    };
    std::ranges::for_each(around.vehicles, add);
    std::ranges::for_each(around.state.trailers, add);
    return hazards;
}

bool hasLineOfSight(const DriveContext& ctx, Vec3 to) {
    constexpr double kEyes = 1.3;  // m above the road
    const Vec3 from = ctx.vehicle.position;
    const Vec2 between(to - from);
    const Footprint ray{from + Vec3(between / 2.0, 0), unitOr(between), glm::length(between) / 2, 0.01};
    return std::ranges::none_of(
        wallsIn(ctx.around.rules.level, ctx.around.workers, ray.bounds(), from.z, kEyes),
        [&](const Footprint& wall) { return overlap(ray, wall); });
}

}  // namespace backlot
