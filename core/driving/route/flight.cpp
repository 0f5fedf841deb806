#include "core/driving/route/flight.h"

#include "core/base/polygon.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/route/station.h"
#include "core/map/level/level_navmesh.h"

namespace backlot {
namespace {

/// The height that clears the roofs on its way. It slows so as to have climbed by the time that it gets to
/// one.
double heightOverRoofs(const DriveContext& ctx, Vec2 towards, double toGo, double& speed) {
    constexpr double kClearance = 6;  // m
    const Vec2 here(ctx.vehicle.position);
    const double look = std::min(toGo, 20 + 6.0 * ctx.speed());
    const Footprint way{Vec3(here + towards * (look / 2), 0), towards, look / 2 + 2 * ctx.type.length,
                        ctx.type.length};
    double height = -kInfinity;
    for (const WallSegment& wall : ctx.around.rules.level.wallsNear(way.bounds(), ctx.around.workers)) {
        height = std::max(height, wall.top + kClearance);
        const double lacks = wall.top + kClearance / 2 - ctx.vehicle.position.z;
        const double room = distanceToSegment(wall.from, wall.to, here) - ctx.type.length / 2;
        if (lacks > 0) {
            speed = std::min({speed, std::max(room, 0.0) * ctx.type.climbRate / lacks,
                              closingSpeed(std::max(room, 0.0), speed) + 3 / (1 + lacks)});
        }
    }
    for (const Building& building : ctx.map.authored.buildings) {
        // Far from its walls, it may still be over a large one.
        if (building.floor + building.height + kClearance > std::max(height, ctx.vehicle.position.z - 1) &&
            contains(building.outline, here)) {
            height = building.floor + building.height + kClearance;
        }
    }
    return height;
}

}  // namespace

Step fly(const GoTo& self, DriveContext& ctx) {
    constexpr double kThere = 1.5;       // m
    constexpr double kTurningSpeed = 3;  // m/s
    constexpr double kOffTheGround = 3;  // m that it climbs or dives before it sets off
    const Quarry* quarry = self.goal != GoalKind::Place ? ctx.quarry : nullptr;
    const Vec2 point(quarry != nullptr ? quarry->body.centre : self.target);
    const Vec2 between = point - Vec2(ctx.vehicle.position);
    const Vec2 towards = unitOr(between, Vec2(ctx.vehicle.forward));
    const double toGo = glm::length(between) + self.station.x;
    const double facing = glm::dot(towards, Vec2(ctx.vehicle.forward));
    const double flees = quarry != nullptr ? quarry->speed * glm::dot(towards, quarry->body.forward) : 0;
    double speed = std::clamp(flees + closingSpeed(toGo / 2, kInfinity), 0.0,
                              std::min<double>(self.speed, ctx.type.topSpeed));
    speed = std::min(speed, kTurningSpeed + square(std::max(facing, 0.0)) * speed);
    // A place that is nearer than it can turn to will do.
    const bool isThere = quarry == nullptr && (toGo < kThere || (toGo < ctx.type.length && facing < 0.5));

    double height = self.target.z;
    if (ctx.type.craft == Craft::Helicopter) {
        height = std::max(
            height, heightOverRoofs(ctx, towards, std::max(toGo, 0.0) + 3 * std::max(flees, 0.0), speed));
    }
    if (quarry != nullptr) {
        ctx.mission->resolve.aimAt(Vec3(point + towards * static_cast<double>(self.station.x), height),
                                   towards);
    }
    const double lacks = height - ctx.vehicle.position.z;
    const bool liftsOff = std::abs(ctx.vehicle.position.z) < kOffTheGround && std::abs(lacks) > kOffTheGround;
    ctx.thought.climb = static_cast<float>(std::clamp(lacks, -ctx.type.climbRate, ctx.type.climbRate));

    auto& writer = ctx.child<ControlWriter>();
    writer.point = Vec2(frontAxleOf(ctx.vehicle, ctx.type)) + towards * ctx.type.length;
    writer.speed = isThere || liftsOff || speed < 2 * kStanding ? 0 : static_cast<float>(speed);
    return isThere && ctx.speed() < kStanding && std::abs(lacks) < 0.1 ? done({Why::Arrived, {}, toGo})
                                                                       : stay();
}

}  // namespace backlot
