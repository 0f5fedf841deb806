#include "core/driving/traffic/occupants.h"

#include "core/driving/route/reseeding.h"
#include "core/driving/safe_speed.h"
#include "core/map/abreast.h"
#include "core/map/solids.h"
#include "core/map/sweep.h"

namespace backlot {
namespace {

void addAcross(const Map& map, const Footprint& footprint, float speed, const Occupant& pattern,
               std::vector<Occupant>& occupants) {
    constexpr double kPassingWidth = chassisOf(SizeClass::Large).width / 2 + 0.1;
    constexpr float kAgainst = -1;  // m/s
    const Place place{Vec2(footprint.centre), footprint.centre.z};
    for (const LaneSpot& spot :
         map.strips.spotsNear(place, footprint.halfLength + footprint.halfWidth + kPassingWidth)) {
        const Lane& lane = map.lanes[spot.lane];
        const Vec2 along = lane.directionAt(spot.distance);
        const Vec2 offset(footprint.centre - lane.pointAt(spot.distance));
        if (std::abs(cross(along, offset)) < footprint.reachAlong(leftOf(along)) + kPassingWidth &&
            std::abs(glm::dot(along, offset)) < footprint.reachAlong(along)) {
            const double centre = spot.distance + glm::dot(along, offset);
            const float onwards = speed * static_cast<float>(glm::dot(along, footprint.forward));
            Occupant& occupant = occupants.emplace_back(pattern);
            occupant.lane = spot.lane;
            occupant.speed = std::max(0.0F, onwards);
            occupant.nose = static_cast<float>(centre + footprint.reachAlong(along));
            occupant.tail = static_cast<float>(centre - footprint.reachAlong(along));
            occupant.leasedLine = Route::kNoLine;
            occupant.astray = true;
            occupant.presence = onwards < kAgainst && speed > 0 ? Presence::Oncoming : pattern.presence;
        }
    }
}

Presence presenceOf(Fleet fleet, const Vehicle& vehicle) {
    constexpr float kOnItsSide = 0.5F;  // cosine
    if (vehicle.real >= 0 && fleet.reals[vehicle.real].body.axes[2].z < kOnItsSide) {
        return Presence::Wreck;
    }
    if (vehicle.presence != Presence::Parked) {
        return vehicle.presence;
    }
    if (std::abs(vehicle.speed) >= kStanding) {
        return Presence::Stopping;
    }
    return vehicle.damaged ? Presence::Wreck : Presence::Parked;
}

/// Adds what a vehicle out of its lane takes up, and returns whether `own` is still in that lane at all.
bool addSidestep(const Map& map, const Route& route, const VehicleType& type, Occupant& own,
                 std::vector<Occupant>& occupants) {
    constexpr float kDrift = 0.3F;  // m by which the measures of two lanes may differ
    const Shift& shift = route.shift;
    const Lane& lane = map.lanes[own.lane];
    const double end = shift.end - route.laneStart + type.overhang;
    const auto reserve = [&](LaneIndex on, double tail, double nose) {
        occupants.push_back({on, own.slot, static_cast<float>(nose), static_cast<float>(tail), 0,
                             Route::kNoLine, own.size, Presence::Reserved, false, false, own.id});
    };
    if (shift.beside != kNoLane && map.lanes[shift.beside].road == lane.road) {
        const Lane& other = map.lanes[shift.beside];
        if (route.sidestep == Sidestep::Change) {
            // Beyond where it is clear, it may draw level with those in the old lane.
            const float clear = static_cast<float>(shift.clearAt() - route.laneStart) - kDrift;
            Occupant beside = own;
            beside.lane = shift.beside;
            beside.nose = static_cast<float>(levelOn(other, lane, own.nose));
            beside.tail = beside.nose - (own.nose - own.tail);
            beside.nose -= std::max(0.0F, own.nose - clear);
            beside.leasedLine = Route::kNoLine;
            beside.astray = true;
            if (beside.tail < beside.nose) {
                occupants.push_back(beside);
            }
        } else {
            reserve(shift.beside, levelOn(other, lane, end), levelOn(other, lane, own.tail));
        }
    }
    if (route.sidestep == Sidestep::Pass) {
        reserve(own.lane, shift.landing - route.laneStart, end);
        own.astray = true;
        own.nose = std::min(own.nose, static_cast<float>(shift.clearAt() - route.laneStart));
    }
    return own.tail < own.nose;
}

/// In pieces, since each is seen from the point of a lane that is nearest to its middle.
void addPieces(const Solid& solid, std::vector<Footprint>& footprints) {
    constexpr double kLongest = 3;  // m
    const Outline& outline = solid.outline;
    Footprint whole{Vec3(outline[0], solid.bottom), unitOr(outline[1] - outline[0])};
    Bounds local;
    for (const Vec2 corner : outline) {
        local.add(whole.toLocal(corner));
    }
    const Vec2 counts = glm::max(glm::ceil(local.size() / kLongest), Vec2(1));
    const Vec2 size = local.size() / counts;
    for (int i = 0; i < static_cast<int>(counts.x); ++i) {
        for (int k = 0; k < static_cast<int>(counts.y); ++k) {
            const Vec2 centre = whole.toWorld(local.min + size * Vec2(i + 0.5, k + 0.5));
            footprints.push_back({Vec3(centre, solid.bottom), whole.forward, size.x / 2, size.y / 2});
        }
    }
}

template <class Scenery>
std::vector<Footprint> piecesOf(const Map& /*map*/, const Scenery& scenery) {
    std::vector<Footprint> footprints;
    for (const Solid& solid : solidsOf(scenery)) {
        addPieces(solid, footprints);
    }
    return footprints;
}

/// Only a wall that crosses a lane's very line: those of real towns often stand close to it.
std::vector<Footprint> piecesOf(const Map& map, const Building& building) {
    constexpr double kThickness = 0.2;  // m
    std::vector<Footprint> footprints;
    const Outline& outline = building.outline;
    const std::vector<std::uint32_t> near = map.strips.near(boundsOf(outline));
    for (std::size_t i = 0; i < outline.size() && !near.empty(); ++i) {
        const Vec2 from = outline[i];
        const Vec2 along = outline[(i + 1) % outline.size()] - from;
        const auto crosses = [&](std::uint32_t index) {
            const Strip& strip = map.strips.all()[index];
            const Vec2 start = Vec2(strip.start) - from;
            const Vec2 run(strip.end - strip.start);
            return std::abs(strip.start.z - building.floor) < kOtherFloor &&
                   cross(along, start) * cross(along, start + run) < 0 &&
                   cross(run, start) * cross(run, start - along) < 0;
        };
        if (std::ranges::any_of(near, crosses)) {
            addPieces({rectangleAt(from + along / 2.0, unitOr(along), glm::length(along), kThickness),
                       building.floor},
                      footprints);
        }
    }
    return footprints;
}

void addObject(const Map& map, const Footprint& piece, EntityId id, RoadObjects& objects) {
    const std::size_t before = objects.occupants.size();
    const auto slot = static_cast<std::uint32_t>(Surroundings::kFirstObject + objects.footprints.size());
    addAcross(map, piece, 0, {.slot = slot, .presence = Presence::Object, .id = id}, objects.occupants);
    if (objects.occupants.size() > before) {
        objects.footprints.push_back(piece);
    }
}

}  // namespace

void addOccupants(const RoadRules& rules, Fleet fleet, std::uint32_t slot, bool isPlayers,
                  std::vector<Occupant>& occupants) {
    const Vehicle& vehicle = fleet.vehicles[slot];
    const Route& route = fleet.state.routes[slot];
    const VehicleType& type = rules.types[vehicle.type];
    const auto axle = static_cast<float>(vehicle.preview.distance - route.laneStart);
    Occupant occupant{route.lanes[0],
                      slot,
                      axle + static_cast<float>(type.overhang),
                      axle - static_cast<float>(type.tail()),
                      vehicle.controls.reverse ? 0 : vehicle.preview.speed,
                      static_cast<float>(route.leasedLine - route.laneStart),
                      type.size,
                      presenceOf(fleet, vehicle),
                      isPlayers || type.police,
                      false,
                      vehicle.id};
    if (!route.onRoad() || (vehicle.tier == Tier::Real && glm::length(route.offset) > kOffRoute)) {
        addAcross(rules.map, vehicle.footprint(type), vehicle.speed, occupant, occupants);
        if (vehicle.trailer >= 0) {
            const Trailer& trailer = fleet.state.trailers[vehicle.trailer];
            addAcross(rules.map, trailer.footprint(rules.types[trailer.type]), trailer.speed, occupant,
                      occupants);
        }
    }
    if (!route.onRoad() ||
        (route.isOutOfLane() && !addSidestep(rules.map, route, type, occupant, occupants))) {
        return;
    }
    occupants.push_back(occupant);
    if (occupant.tail >= 0) {
        return;
    }
    // No road's lane is shorter than the vehicles on it, so a tail reaches back over one turn at most.
    const Lane& current = rules.map.lanes[occupant.lane];
    for (LaneIndex behind = current.isTurn() ? current.from : route.previous;
         behind != kNoLane && occupant.tail < 0;) {
        const Lane& lane = rules.map.lanes[behind];
        occupant.lane = std::exchange(behind, lane.from);
        occupant.nose += lane.length;
        occupant.tail += lane.length;
        occupant.leasedLine += lane.length;
        occupants.push_back(occupant);
    }
}

RoadObjects findRoadObjects(const Map& map) {
    RoadObjects objects;
    const auto addAll = [&](const auto& things, EntityKind kind) {
        for (std::uint32_t i = 0; i < things.size(); ++i) {
            for (const Footprint& piece : piecesOf(map, things[i])) {
                addObject(map, piece, {kind, 0, i}, objects);
            }
        }
    };
    addAll(map.authored.walls, EntityKind::Wall);
    addAll(map.authored.props, EntityKind::Prop);
    addAll(map.authored.buildings, EntityKind::Building);
    return objects;
}

}  // namespace backlot
