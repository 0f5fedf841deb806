#include "core/driving/traffic/zipping.h"

#include "core/driving/thinking.h"
#include "core/map/abreast.h"

namespace backlot {
namespace {

/// Drivers ease off for one that comes in at their own pace, and brake only for one that has been kept
/// waiting.
float courtesyFor(float waited, const DrivingTuning& tuning) {
    constexpr float kEasingOff = 1;    // m/s²
    constexpr float kKeptWaiting = 2;  // s
    return waited > kKeptWaiting ? tuning.braking : kEasingOff;
}

/// The vehicle of a request or a lease, as those on the other turn of a zip see it. They need not heed it
/// once it is clear of them, or if their sizes must take turns.
Shadow shadowOf(const RoadRules& rules, std::span<const Vehicle> vehicles, const auto& claim,
                const Zip& zip) {
    const Vehicle& vehicle = vehicles[claim.slot];
    const VehicleType& type = rules.types[vehicle.type];
    const Junction& junction = rules.map.junctions[rules.map.lanes[zip.turn].junction];
    const double progress = vehicle.preview.distance - claim.lineAt;
    Shadow shadow{zip.other,
                  claim.slot,
                  static_cast<float>(progress + zip.offset + type.overhang),
                  {},
                  vehicle.preview.speed};
    for (const SizeClass size : kSizes) {
        const float margin = zip.margin(type.size, size);
        const bool heeded =
            margin < Zip::kNever &&
            progress < junction.clearAt(zip.turn, type.size, zip.other, size) + type.towedLength;
        shadow.tails[static_cast<std::size_t>(size)] =
            shadow.nose + (heeded ? -static_cast<float>(type.overallLength()) - margin : Zip::kNever);
    }
    return shadow;
}

void castOnPartners(const RoadRules& rules, Fleet fleet, const auto& claim, float courtesy,
                    std::vector<Shadow>& shadows) {
    for (const Zip& zip : rules.map.junctions[rules.map.lanes[claim.turn].junction].zips) {
        if (zip.turn == claim.turn) {
            Shadow& shadow = shadows.emplace_back(shadowOf(rules, fleet.vehicles, claim, zip));
            shadow.courtesy = courtesy;
            shadow.leased = std::is_same_v<decltype(claim), const Lease&>;
        }
    }
}

/// Whether one is ahead of the other, and the other could fall in behind it by braking no harder than that.
bool leads(const Surroundings& around, const auto& leader, const auto& follower, float braking) {
    const Junction& junction = around.rules.map.junctions[around.rules.map.lanes[leader.turn].junction];
    const Shadow shadow =
        shadowOf(around.rules, around.vehicles, leader, *junction.findZip(leader.turn, follower.turn));
    const Vehicle& behind = around.vehicles[follower.slot];
    const VehicleType& type = around.rules.types[behind.type];
    const auto nose = static_cast<float>(behind.preview.distance - follower.lineAt + type.overhang);
    return shadow.nose > nose &&
           canFallIn(shadow.tailFor(type.size) - nose, behind.preview.speed, shadow.speed, braking);
}

}  // namespace

bool canZip(const Map& map, LaneIndex turn, const VehicleType& type, LaneIndex other,
            const VehicleType& otherType) {
    const auto follows = [&](LaneIndex ahead, const VehicleType& leader, LaneIndex behind,
                             const VehicleType& follower) {
        const Zip* zip = map.junctions[map.lanes[turn].junction].findZip(ahead, behind);
        return zip && zip->margin(leader.size, follower.size) < Zip::kNever &&
               (leader.trailer < 0 || map.lanes[ahead].direction == TurnDirection::Straight);
    };
    return map.lanes[turn].zips && follows(turn, type, other, otherType) &&
           follows(other, otherType, turn, type);
}

bool fitsInWith(const Surroundings& around, const JunctionRequest& request, const Lease& lease) {
    return leads(around, lease, request, around.tuning.braking) ||
           leads(around, request, lease, courtesyFor(request.waited, around.tuning));
}

bool fitsAheadOf(const Surroundings& around, const JunctionRequest& request, const JunctionRequest& other) {
    return leads(around, request, other, courtesyFor(0, around.tuning));
}

void addRequestShadows(const RoadRules& rules, Fleet fleet, std::uint32_t slot,
                       std::vector<Shadow>& shadows) {
    const Vehicle& vehicle = fleet.vehicles[slot];
    const Thought& thought = fleet.state.thoughts[slot];
    const Route& route = fleet.state.routes[slot];
    const Map& map = rules.map;
    if (thought.asksFor != kNoLane && route.onRoad() &&
        areAbreast(map.lanes[thought.asksFor], map.lanes[route.lanes[0]])) {
        const VehicleType& type = rules.types[vehicle.type];
        const double axle = levelOn(map.lanes[thought.asksFor], map.lanes[route.lanes[0]],
                                    vehicle.preview.distance - route.laneStart);
        const auto tail = static_cast<float>(axle - type.tail()) - 1;
        shadows.push_back({thought.asksFor,
                           slot,
                           static_cast<float>(axle + type.overhang),
                           {tail, tail},
                           vehicle.preview.speed,
                           fleet.state.tuning.braking});
    }
    // One that waits for anything else might be waiting for those who would let it in.
    const bool onlyMerges = !route.answer || route.answer.reason == Why::WaitsToMerge;
    const bool merges = thought.turn != kNoLane && map.lanes[thought.turn].merges && onlyMerges;
    if (const std::optional<JunctionRequest> request =
            merges ? requestOf(rules, fleet, slot) : std::nullopt) {
        castOnPartners(rules, fleet, *request, courtesyFor(thought.waited, fleet.state.tuning), shadows);
    }
}

std::vector<Shadow> leaseShadows(const RoadRules& rules, const TurnTable& turns, Fleet fleet) {
    std::vector<Shadow> shadows;
    for (const Lease& lease : fleet.state.leases) {
        if (turns.zips(lease.turn) && fleet.vehicles[lease.slot].id == lease.owner) {
            castOnPartners(rules, fleet, lease, fleet.state.tuning.braking, shadows);
        }
    }
    return shadows;
}

}  // namespace backlot
