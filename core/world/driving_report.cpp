#include "core/world/driving_report.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/control/control_writer.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/route/path_follower.h"
#include "core/driving/route/route_owner.h"
#include "core/tasks/task_runner.h"
#include "core/world/inspect.h"
#include "core/world/mission_report.h"
#include "core/world/running.h"
#include "core/world/task_list.h"

namespace backlot {
namespace {

std::vector<Vec3> pointsBetween(const Map& map, const Route& route, double from, double to) {
    std::vector<Vec3> points;
    const int pieces = std::max(1, static_cast<int>(to - from));
    for (int piece = 0; piece <= pieces; ++piece) {
        points.push_back(route.pointAt(map, std::lerp(from, to, 1.0 * piece / pieces)));
    }
    return points;
}

/// A pass holds the other lane, and a place in its own, until the end that it planned.
std::vector<Vec3> sidestepOf(const Map& map, const Route& route, double reading) {
    if (route.sidestep != Sidestep::Pass) {
        return pointsBetween(map, route, reading, route.shift.end);
    }
    const Shift& pass = route.shift;
    const double turnsIn = std::max(reading, pass.landing);
    std::vector<Vec3> points = pointsBetween(map, route, reading, turnsIn);
    Route back = route;
    back.shift = {
        .start = turnsIn, .length = std::max(1.0F, static_cast<float>(pass.end - turnsIn)), .from = pass.to};
    std::ranges::copy(pointsBetween(map, back, turnsIn, pass.end), std::back_inserter(points));
    return points;
}

}  // namespace

std::vector<SpeedLink> speedChainOf(const World& world, const Vehicle& vehicle) {
    const auto* owner = running<RouteOwner>(world, vehicle);
    const auto* avoidance = running<Avoidance>(world, vehicle);
    const auto* writer = running<ControlWriter>(world, vehicle);
    std::vector<SpeedLink> chain;
    if (owner) {
        chain.push_back({"order", owner->speed, {Why::KeepsToOwnSpeed, {}, owner->speed}});
        chain.push_back(
            {"route_owner", avoidance ? avoidance->speed : (writer ? writer->speed : 0), owner->limiter});
    }
    if (!owner && avoidance) {
        chain.push_back({"go_to", avoidance->speed, {}});
    }
    if (!owner && !avoidance && writer && running<Stop>(world, vehicle) == nullptr) {
        chain.push_back({"control_writer", writer->speed, {}});
    }
    if (avoidance && writer) {
        chain.push_back({"avoidance", avoidance->safeSpeed, avoidance->limiter});
    }
    return chain;
}

const SpeedLink& limitingLink(std::span<const SpeedLink> chain) {
    std::size_t index = chain.size() - 1;
    while (index > 0 && (!chain[index].because || chain[index].because.reason == Why::KeepsToOwnSpeed)) {
        --index;
    }
    return chain[index];
}

Snapshot inspectSpeedChain(const World& world, const Vehicle& vehicle) {
    Snapshot snapshot{"speed_chain"};
    const std::vector<SpeedLink> chain = speedChainOf(world, vehicle);
    for (const SpeedLink& link : chain) {
        snapshot.add(link.layer, link.speed, Unit::MetresPerSecond, "The speed that this layer hands down");
    }
    snapshot.add("limited_by", chain.empty() ? Value() : Value(Keyword{limitingLink(chain).layer}),
                 "The layer that sets its speed");
    const Frame movedAt = world.driving.thoughts[world.slotOf(vehicle)].movedAt;
    snapshot.add("stood_for",
                 vehicle.tasks >= 0 && movedAt > 0 ? Value(secondsOf(world.frame - movedAt)) : Value(),
                 Unit::Seconds, "Time since it was last under way");
    return snapshot;
}

Snapshot inspectRoads(const Assets& assets, const World& world) {
    const Streaming& streaming = world.driving.streaming;
    std::string closed;
    for (const std::int32_t road : world.driving.closedRoads) {
        closed += (closed.empty() ? "" : ", ") + assets.map.authored.roads[road].id;
    }
    const auto count = [&](Frame from, Frame to) {
        return std::int64_t{std::ranges::count_if(streaming.regions, [&](const StreamedRegion& region) {
            return region.loadsAt >= from && region.loadsAt <= to;
        })};
    };
    Snapshot roads{"roads"};
    roads.add("closed", closed.empty() ? Value() : Value(closed), "Roads that no route may enter");
    roads.addFields(streaming.tuning);
    roads.add("regions_loaded", count(0, world.frame), "Round the focus, or by an order");
    roads.add("regions_loading", count(world.frame + 1, StreamedRegion::kNever - 1),
              "Asked for, and not there yet");
    roads.add("regions_unloaded", count(StreamedRegion::kNever, StreamedRegion::kNever), "By an order");
    return roads;
}

std::vector<SteeringChoice> steeringChoicesOf(const Assets& assets, const World& world,
                                              const Vehicle& vehicle) {
    const auto* avoidance = running<Avoidance>(world, vehicle);
    if (!avoidance || avoidance->weaves || !running<ControlWriter>(world, vehicle) ||
        world.driving.routes[world.slotOf(vehicle)].onRoad()) {
        return {};
    }
    const RoadRules rules{assets.map, *assets.level, assets.setup.vehicleTypes, allTasks(),
                          assets.setup.seed};
    const double look = lookOf(vehicle, avoidance->reach);
    return scoreDirections(Vicinity(rules, world.driving, world.vehicles, vehicle, look, Workers(1)),
                           avoidance->point, look);
}

std::vector<Vec3> lineOf(const Lane& lane) {
    std::vector<Vec3> points(lane.points.size());
    std::ranges::transform(lane.points, points.begin(),
                           [&](const LanePoint& point) { return lane.origin + Vec3(point.offset); });
    return points;
}

std::vector<ClaimedWay> claimedWays(const Assets& assets, const World& world, const Bounds& within) {
    const Map& map = assets.map;
    std::vector<ClaimedWay> ways;
    for (const Vehicle& vehicle : world.vehicles) {
        const Route& route = world.driving.routes[world.slotOf(vehicle)];
        const LaneIndex turn = world.driving.thoughts[world.slotOf(vehicle)].turn;
        if (!vehicle.id || !route.onRoad() || !within.contains(Vec2(vehicle.position))) {
            continue;
        }
        if (route.isOutOfLane()) {
            ways.push_back({vehicle.id, WayClaim::Lane, sidestepOf(map, route, vehicle.preview.distance)});
        }
        if (const Why answer = route.answer.reason;
            turn != kNoLane && answer != Why::None && answer != Why::MayEnter) {
            const bool crossed = answer == Why::PathTaken || answer == Why::WaitsToMerge;
            ways.push_back(
                {vehicle.id, crossed ? WayClaim::Conflict : WayClaim::Awaited, lineOf(map.lanes[turn])});
        }
    }
    for (const Lease& lease : world.driving.leases) {
        if (within.contains(Vec2(world.vehicles[lease.slot].position))) {
            ways.push_back({lease.owner, WayClaim::Turn, lineOf(map.lanes[lease.turn])});
        }
    }
    return ways;
}

std::vector<Vec3> routeAhead(const Assets& assets, const World& world, EntityId id) {
    const Vehicle* vehicle = world.findVehicle(id);
    if (!vehicle || vehicle->tasks < 0) {
        return {};
    }
    const VehicleType& type = assets.setup.vehicleTypes[vehicle->type];
    std::vector<Vec3> points = courseAhead(assets, world, *vehicle);
    if (!points.empty()) {
        return points;
    }
    if (const auto* follower = running<PathFollower>(world, *vehicle)) {
        points.push_back(vehicle->pointAhead(type.length / 2));
        for (const Vec2f corner : std::span(follower->corners).first(follower->count)) {
            points.push_back(follower->goal + Vec3(corner, 0));
        }
        return points;
    }
    const Route& route = world.driving.routes[world.slotOf(*vehicle)];
    double from = vehicle->preview.distance + type.overhang;
    if (route.isOutOfLane() && from < route.shift.end) {
        points = sidestepOf(assets.map, route, std::exchange(from, route.shift.end));
    }
    const auto* owner = running<RouteOwner>(world, *vehicle);
    double start = route.laneStart;
    for (const LaneIndex index : std::span(route.lanes).first(route.count)) {
        const Lane& lane = assets.map.lanes[index];
        const bool ends =
            owner && owner->goalLane == index && start + owner->goalDistance + type.length > from;
        const double until = ends ? owner->goalDistance + type.overhang : lane.length;
        if (from - start < until) {
            points.push_back(lane.pointAt(std::max(from - start, 0.0)));
            for (std::size_t i = 1; static_cast<double>(i) / lane.pointsPerMetre < until; ++i) {
                if (static_cast<double>(i) / lane.pointsPerMetre > from - start) {
                    points.push_back(lane.pointAt(static_cast<double>(i) / lane.pointsPerMetre));
                }
            }
            points.push_back(lane.pointAt(until));
        }
        if (ends) {
            break;
        }
        start += lane.length;
    }
    return points;
}

}  // namespace backlot
