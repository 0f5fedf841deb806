#include "core/driving/route/joining.h"

#include "core/driving/avoidance/vicinity.h"

namespace backlot {
namespace {

constexpr double kJoinReach = 12;  // m from the front axle to a lane

std::optional<LaneSpot> laneToJoin(const Map& map, const Vehicle& vehicle, Vec3 axle) {
    constexpr double kMetresPerMisalignment = 6;
    constexpr double kInJunction = 0.5;  // m counted against a turn
    std::optional<LaneSpot> best;
    double bestCost = kInfinity;
    for (const LaneSpot& spot : map.strips.spotsNear({Vec2(axle), axle.z}, kJoinReach)) {
        const Lane& lane = map.lanes[spot.lane];
        const double alignment = glm::dot(lane.directionAt(spot.distance), Vec2(vehicle.forward));
        const double cost =
            spot.away + kMetresPerMisalignment * (1 - alignment) + (lane.isTurn() ? kInJunction : 0);
        if (alignment > -0.1 && cost < bestCost) {
            best = spot;
            bestCost = cost;
        }
    }
    return best;
}

/// Another vehicle that is beside the spot, could not stop short of it, or stands on the way there.
EntityId inTheWay(const RoadRules& rules, Fleet fleet, std::uint32_t slot, const LaneSpot& spot) {
    const Lane& lane = rules.map.lanes[spot.lane];
    const VehicleType& type = rules.types[fleet.vehicles[slot].type];
    const Vec2 along = lane.directionAt(spot.distance);
    const Footprint wanted{lane.pointAt(spot.distance) - Vec3(along * type.axleAhead(), 0), along,
                           type.length / 2 + 1, type.width / 2};
    const Vehicle& own = fleet.vehicles[slot];
    const Vec2 across(lane.pointAt(spot.distance + 3 * spot.away) - frontAxleOf(own, type));
    const Footprint way{own.pointAhead(type.length / 2) + Vec3(across / 2.0, 0), unitOr(across),
                        glm::length(across) / 2, type.width / 2};
    for (std::uint32_t other = 0; other < fleet.vehicles.size(); ++other) {
        const Vehicle& vehicle = fleet.vehicles[other];
        if (other == slot || !vehicle.id) {
            continue;
        }
        const double stopping = stoppingDistance(vehicle.preview.speed, fleet.state.tuning);
        Footprint reach = vehicle.footprint(rules.types[vehicle.type]);
        reach.centre += Vec3(reach.forward * (stopping / 2), 0);
        reach.halfLength += stopping / 2;
        if (overlap(reach, wanted) || overlap(reach, way)) {
            return vehicle.id;
        }
    }
    return {};
}

}  // namespace

void joinRoad(const RoadRules& rules, Fleet fleet, std::uint32_t slot, const Workers& workers) {
    constexpr double kInLane = 1;  // m from its line
    constexpr double kAtKerb = 3.5;
    constexpr double kAskew = 0.7;  // cosine
    const Vehicle& vehicle = fleet.vehicles[slot];
    Route& route = fleet.state.routes[slot];
    const Vec3 axle = frontAxleOf(vehicle, rules.types[vehicle.type]);
    const std::optional<LaneSpot> spot = laneToJoin(rules.map, vehicle, axle);
    // It steers for its lane without looking, at about one in three.
    const auto isWalledOff = [&] {
        const Vec3 there = rules.map.lanes[spot->lane].pointAt(spot->distance + 2 * spot->away);
        const VehicleType& type = rules.types[vehicle.type];
        // One that stands across its lane first swings wide of it.
        const bool across =
            glm::dot(rules.map.lanes[spot->lane].directionAt(spot->distance), Vec2(vehicle.forward)) < kAskew;
        return (spot->away > kAtKerb && isWallBetween(rules.level, workers, axle, Vec2(there), type.width)) ||
               (across &&
                isWallBetween(rules.level, workers, axle,
                              Vec2(vehicle.pointAhead(type.length / 2 + type.wheelbase)), type.width));
    };
    if (!spot || isWalledOff()) {
        route.answer = {Why::NoLaneNearby, {}, 0, kJoinReach};
        return;
    }
    if (spot->away > kInLane && vehicle.preview.speed < kStanding) {
        if (const EntityId other = inTheWay(rules, fleet, slot, *spot)) {
            route.answer = {Why::WaitsToPullOut, other};
            return;
        }
    }
    route = {.laneStart = vehicle.preview.distance - spot->distance,
             .offset = axle - rules.map.lanes[spot->lane].pointAt(spot->distance),
             .count = 1,
             .lanes = {spot->lane}};
    if (const Lane& lane = rules.map.lanes[spot->lane]; lane.isTurn()) {
        route.lanes[route.count++] = lane.firstNext;
    }
}

}  // namespace backlot
