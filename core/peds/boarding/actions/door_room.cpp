#include "core/peds/boarding/actions/door_room.h"

#include "core/peds/boarding/doors.h"

namespace backlot {
namespace {

constexpr double kFurthest = 1.5;  // m

/// The strip of ground beside a door.
struct Apron {
    Footprint body;
    const DoorPlan& plan;

    /// From the body to the part of a line that crosses the strip.
    double clearanceTo(Vec2 from, Vec2 to) const {
        const double rear = plan.entryPoint().x - kPedRadius;
        Vec2 a = body.toLocal(from);
        Vec2 b = body.toLocal(to);
        if (a.x > b.x) {
            std::swap(a, b);
        }
        if (b.x < rear || a.x > plan.hinge.x) {
            return kFurthest;
        }
        const auto outAt = [&](double x, Vec2 end) {
            return plan.side() * (x == end.x ? end.y : a.y + (b.y - a.y) * (x - a.x) / (b.x - a.x));
        };
        const double first = outAt(std::max(a.x, rear), a);
        const double last = outAt(std::min(b.x, plan.hinge.x), b);
        // What lies wholly on the other side of the vehicle is in no way of this door.
        return std::max(first, last) < 0 ? kFurthest : std::max(std::min(first, last) - body.halfWidth, 0.0);
    }

    double clearanceTo(const Footprint& other) const {
        double least = kFurthest;
        Vec2 corner{other.halfLength, other.halfWidth};
        for (const Vec2 flip : {Vec2(-1, 1), Vec2(1, -1), Vec2(-1, 1), Vec2(1, -1)}) {
            least = std::min(least, clearanceTo(other.toWorld(corner), other.toWorld(corner * flip)));
            corner *= flip;
        }
        return least;
    }
};

}  // namespace

DoorRoom roomAt(PedContext& ctx, DoorPlace door) {
    const Apron apron{ctx.footprint(), *ctx.layout().door(door)};
    const Clutter clutter = ctx.street.clutterNear(ctx.entryPointOf(door), 2 * kFurthest);
    double least = kFurthest;
    EntityId nearest;
    for (const WallSegment& wall : clutter.walls) {
        least = std::min(least, apron.clearanceTo(wall.from, wall.to));
    }
    for (const Bodywork& other : clutter.vehicles) {
        const double clearance = apron.clearanceTo(other.footprint);
        if (other.id != ctx.vehicle().id && other.stands() && clearance < least) {
            least = clearance;
            nearest = other.id;
        }
    }
    if (ctx.cabin().door(door).blocked) {
        return {least, Because(Why::DoorBlockedByFault).withDoor(door)};
    }
    const Because narrow(nearest ? Why::DoorAtVehicle : Why::DoorAtWall, nearest, least, kNeededClearance);
    return {least, least < kNeededClearance ? narrow.withDoor(door) : Because()};
}

Because passingTraffic(PedContext& ctx, DoorPlace door) {
    constexpr double kWarning = 2.5;  // s
    constexpr double kSight = 40;     // m
    if (ctx.cabin().door(door).open > 0) {
        return {};
    }
    const Vec3 entry = ctx.entryPointOf(door);
    for (const Bodywork& other : ctx.street.vehiclesNear(entry, kSight)) {
        if (other.id != ctx.vehicle().id && !other.stands() &&
            other.sweep(kWarning).distanceTo(Vec2(entry)) < kNeededClearance) {
            return Because(Why::WaitsToSwingDoor, other.id).withDoor(door);
        }
    }
    return {};
}

void pullOpen(PedContext& ctx, DoorPlace door) {
    constexpr double kSpared = 0.05;  // m between the door's edge and what it opens towards
    const DoorPlan& plan = *ctx.layout().door(door);
    Door& own = ctx.cabin().door(door);
    if (own.open == 0) {
        const double reach = std::clamp((roomAt(ctx, door).clearance - kSpared) / plan.length, 0.0, 1.0);
        own.widest = static_cast<float>(std::min(plan.swing, toDegrees(std::asin(reach))));
    }
    keepOpen(own, plan, ctx.ped.id, ctx.now());
}

}  // namespace backlot
