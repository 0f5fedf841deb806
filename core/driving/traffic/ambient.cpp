#include "core/driving/traffic/ambient.h"

#include "core/driving/route/route_owner.h"
#include "core/driving/safe_speed.h"
#include "core/driving/traffic/congestion.h"
#include "core/driving/traffic/occupants.h"

#include <map>

namespace backlot {
namespace {

constexpr double kEndMargin = 0.6;  // m kept free at each end of a lane

double importanceOf(const Map& map, const Lane& lane) {
    return 1 + 0.5 * static_cast<double>(map.authored.roads[lane.road].roadClass);
}

}  // namespace

void AmbientTraffic::Lottery::add(LaneIndex lane, double weight) {
    lanes.push_back(lane);
    totals.push_back(weight + (totals.empty() ? 0 : totals.back()));
}

LaneIndex AmbientTraffic::Lottery::draw(Random& random) const {
    return lanes[std::ranges::lower_bound(totals, random.unit() * totals.back()) - totals.begin()];
}

AmbientTraffic::AmbientTraffic(const RoadRules& rules, std::uint32_t count) : rules_(rules), count_(count) {
    for (const TrafficArea& area : rules.map.authored.trafficAreas) {
        count_ += area.count;
    }
    for (LaneIndex index = 0; index < std::ssize(rules.map.lanes); ++index) {
        const Lane& lane = rules.map.lanes[index];
        if (!lane.isTurn() && lane.roams.has(SizeClass::Car)) {
            anywhere_.add(index, lane.length);
            if (lane.isEntry) {
                entries_.add(index, square(importanceOf(rules.map, lane)));
            }
        }
    }
}

Vehicle AmbientTraffic::drawVehicle(const Fleet& fleet, const Lane& lane, Random& random) const {
    Vehicle vehicle{.id = {EntityKind::Vehicle, kAmbientVehicles, fleet.state.ambientSerial}};
    double total = 0;
    for (std::size_t index = 0; index < rules_.types.size(); ++index) {
        const VehicleType& type = rules_.types[index];
        if (!type.hasWheels()) {
            continue;
        }
        const double share = lane.roams.has(type.size) ? type.trafficShare : 0;
        total += share;
        vehicle.type = random.unit() * total < share ? static_cast<std::uint8_t>(index) : vehicle.type;
    }
    vehicle.handling = rules_.types[vehicle.type].handling;

    return vehicle;
}

Temperament AmbientTraffic::temperamentOf(EntityId vehicle) const {
    Random random(rules_.seed, vehicle, 0, "draw a temperament");
    const auto between = [&](double low, double high) {
        return static_cast<float>(random.between(low, high));
    };
    return {between(0.88, 1), between(0.5, 0.9), between(0.3, 0.7)};
}

std::uint32_t AmbientTraffic::launch(Fleet fleet, const Vehicle& vehicle, const LaneSpot& spot,
                                     const Because& because, EventSink& events) const {
    const std::uint32_t slot = fleet.add(vehicle, rules_.types);
    ++fleet.state.ambientSerial;
    Vehicle& stored = fleet.vehicles[slot];
    placeOnLane(stored, fleet.state.routes[slot], rules_.types[vehicle.type], rules_.map, spot.lane,
                spot.distance);
    stored.speed = stored.preview.speed;
    stored.presence = Presence::Traffic;
    fleet.state.cabs[slot] = {.authority = {.hasDriver = true}, .temperament = temperamentOf(vehicle.id)};
    events.emit(EventKind::Spawned, vehicle.id, because);
    slotsOf(rules_.tasks, fleet, slot, events)
        .submit<RouteOwner>(TaskSource::Traffic, 0, Why::AmbientTraffic)
        ->speed = static_cast<float>(rules_.types[vehicle.type].topSpeed);
    return slot;
}

void AmbientTraffic::populate(Fleet fleet, std::vector<Occupant> placed, EventSink& events) const {
    constexpr double kPlacedBerth = 2;  // seconds of a placed vehicle's speed kept free ahead of it
    for (std::uint32_t slot = 0; slot < fleet.vehicles.size(); ++slot) {
        addOccupants(rules_, fleet, slot, false, placed);
    }
    Taken taken(rules_.map.lanes.size());
    for (const Occupant& other : placed) {
        const double stopping = other.speed * (kPlacedBerth + other.speed / (2 * fleet.state.tuning.braking));
        taken[other.lane].emplace_back(other.tail, other.nose + stopping);
    }

    Random random(rules_.seed, {}, 0, "populate the roads");
    for (const TrafficArea& area : rules_.map.authored.trafficAreas) {
        scatter(fleet, fleet.state.ambientCount + area.count, lanesIn(area.outline), area.outline, taken,
                random, events);
    }
    // Those for which an area has no room start elsewhere.
    scatter(fleet, count_, anywhere_, {}, taken, random, events);
    if (fleet.state.ambientCount < count_) {
        events.emit(EventKind::Notice, {},
                    {Why::NoRoomForTraffic, {}, 1.0 * fleet.state.ambientCount, 1.0 * count_});
    }
}

AmbientTraffic::Lottery AmbientTraffic::lanesIn(const Outline& outline) const {
    std::map<LaneIndex, double> reached;
    for (const std::uint32_t index : rules_.map.strips.near(boundsOf(outline))) {
        const Strip& strip = rules_.map.strips.all()[index];
        const Lane& lane = rules_.map.lanes[strip.lane];
        if (!lane.isTurn() && lane.roams.has(SizeClass::Car) &&
            distanceOutside(outline, Vec2(strip.start + strip.end) / 2.0) < (strip.to - strip.from) / 2) {
            reached[strip.lane] = lane.length;
        }
    }
    Lottery lottery;
    for (const auto& [lane, length] : reached) {
        lottery.add(lane, length);
    }
    return lottery;
}

void AmbientTraffic::scatter(Fleet fleet, std::uint32_t goal, const Lottery& lanes, const Outline& within,
                             Taken& taken, Random& random, EventSink& events) const {
    constexpr int kMostMisses = 400;  // in a row, after which the lanes count as full
    constexpr double kSpace = 3;      // m between two vehicles
    for (int misses = 0; fleet.state.ambientCount < goal && !lanes.lanes.empty() && misses < kMostMisses;
         ++misses) {
        const LaneIndex index = lanes.draw(random);
        const Lane& lane = rules_.map.lanes[index];
        const Vehicle vehicle = drawVehicle(fleet, lane, random);
        const VehicleType& type = rules_.types[vehicle.type];
        const double play = lane.length - type.length - 2 * kEndMargin;
        const double tail = kEndMargin + play * random.unit();
        const auto touches = [&](const std::pair<double, double>& other) {
            return tail < other.second + kSpace && other.first < tail + type.length + kSpace;
        };
        const bool inside = within.empty() || contains(within, Vec2(lane.pointAt(tail + type.length / 2)));
        if (play >= 0 && inside && std::ranges::none_of(taken[index], touches)) {
            taken[index].emplace_back(tail, tail + type.length);
            launch(fleet, vehicle, {index, tail + type.tail()}, Why::AmbientTraffic, events);
            misses = 0;
        }
    }
}

std::vector<std::uint32_t> AmbientTraffic::topUp(Fleet fleet, const LaneOccupancy& occupancy,
                                                 std::span<const std::int32_t> shunnedRoads,
                                                 EventSink& events) const {
    constexpr std::size_t kMostTries = 16;  // a frame
    const DrivingTuning& tuning = fleet.state.tuning;
    Random random(rules_.seed, {}, events.frame(), "enter at an edge");
    std::vector<LaneIndex> tried;
    std::vector<std::uint32_t> entered;
    while (!entries_.lanes.empty() && fleet.state.ambientCount < count_ &&
           tried.size() < std::min<std::size_t>(kMostTries, count_ - fleet.state.ambientCount)) {
        const LaneIndex index = tried.emplace_back(entries_.draw(random));
        const Lane& lane = rules_.map.lanes[index];
        Vehicle vehicle = drawVehicle(fleet, lane, random);
        const VehicleType& type = rules_.types[vehicle.type];
        const auto ahead = occupancy.on(index);
        const auto length = static_cast<float>(type.length);
        float speed = std::min(
            {std::sqrt(lane.speedSquaredAt(type.tail())) * temperamentOf(vehicle.id).pace,
             static_cast<float>(type.topSpeed),
             safeSpeed(lane.length - length - static_cast<float>(kEndMargin), 0, tuning.headway, tuning)});
        if (!ahead.empty()) {
            // It waits off the map until it can come in at about the speed of those ahead.
            const float gap = ahead.front().tail - length - tuning.standingGap - 1;
            const float safe = safeSpeed(gap, ahead.front().speed, tuning.headway, tuning);
            if (!canFallIn(gap, std::min(speed, safe), ahead.front().speed, tuning.braking) ||
                safe < std::min(speed, ahead.front().speed)) {
                continue;
            }
            speed = std::min(speed, safe);
        }
        const bool open = !std::ranges::binary_search(fleet.state.closedRoads, lane.road) &&
                          std::ranges::count(shunnedRoads, lane.road) == 0 &&
                          random.unit() < square(easeOf(fleet.state.congestion, index));
        if (open && std::ranges::count(tried, index) == 1 && lane.length > length + kEndMargin) {
            vehicle.preview.speed = speed;
            entered.push_back(
                launch(fleet, vehicle, {index, type.tail()}, {Why::EnteredAtEdge, {}, speed}, events));
        }
    }
    return entered;
}

}  // namespace backlot
