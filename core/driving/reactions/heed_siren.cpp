#include "core/driving/reactions/heed_siren.h"

#include "core/driving/manoeuvres/stop.h"

namespace backlot {
namespace {

constexpr Field kHeedSirenFields[] = {
    FIELD(HeedSiren, cause, "The siren"),
    FIELD(HeedSiren, sirenSlot, "Where its vehicle is stored"),
    PADDING(HeedSiren, padding),
};

/// Whether the siren is ahead of the vehicle, between two distances, and coming its way.
bool comesTowards(const Vehicle& siren, const Vehicle& vehicle, double nearest, double furthest) {
    constexpr double kRoadWidth = 12;  // m
    const Vec3 between = siren.position - vehicle.position;
    const double ahead = glm::dot(Vec2(between), Vec2(vehicle.forward));
    return siren.siren && ahead > nearest && ahead < furthest &&
           std::abs(between.z) < kOtherFloor + ahead / 10 &&
           std::abs(cross(Vec2(vehicle.forward), Vec2(between))) < kRoadWidth &&
           glm::dot(siren.forward, vehicle.forward) < -0.5F;
}

/// Whether the siren is behind the vehicle or beside it, within a distance, and going its way.
bool comesUpBehind(const Vehicle& siren, const Vehicle& vehicle, double nearest, double furthest) {
    Vehicle turned = vehicle;
    turned.forward = -vehicle.forward;
    return comesTowards(siren, turned, nearest, furthest);
}

/// Where a siren could not get past it, it does better to drive on.
bool canBePassed(const RoadRules& rules, const Vehicle& vehicle, const Route& route,
                 const DrivingTuning& tuning) {
    constexpr float kRoomAhead = 45;  // m
    if (!route.onRoad() || route.isOutOfLane()) {
        return false;
    }
    const Lane& lane = rules.map.lanes[route.lanes[0]];
    const double left = lane.length - (vehicle.preview.distance - route.laneStart);
    return lane.fromKerb == 0 && lane.abreast + lane.oncoming > 1 &&
           left > kRoomAhead + stoppingDistance(vehicle.preview.speed, tuning);
}

/// Neither the hunted nor a hunter stops for a siren, and nor does what has no wheels.
bool isInChase(const RoadRules& rules, Fleet fleet, const Vehicle& vehicle) {
    return !rules.types[vehicle.type].hasWheels() ||
           std::ranges::any_of(fleet.state.missions, [&](const Mission& one) {
               return one.resolve.role != Role::None && (one.quarry == vehicle.id || one.who == vehicle.id);
           });
}

constexpr double kHeardWithin = 90;  // m
constexpr double kHeardBehind = 60;  // m

Step update(HeedSiren& self, DriveContext& ctx) {
    constexpr double kLongest = 20;  // s, lest the two wait for each other
    constexpr double kPast = -8;     // m
    const Vehicle& siren = ctx.around.vehicles[self.sirenSlot];
    const bool near = comesTowards(siren, ctx.vehicle, 0, 1.2 * kHeardWithin) ||
                      comesUpBehind(siren, ctx.vehicle, kPast, 1.5 * kHeardBehind);
    if (siren.id != self.cause.other || !near || ctx.secondsInState() > kLongest) {
        return done(Why::SirenPassed);
    }
    ctx.presence = Presence::MakesWay;
    ctx.keepsToKerb = true;
    ctx.child<Stop>().cause = self.cause;
    return stay();
}

}  // namespace

DESCRIBE_RECORD(HeedSiren, kHeedSirenFields);
const TaskType HeedSiren::kTask = describeTask<HeedSiren, DriveContext, update>({});

void soundSiren(const RoadRules& rules, Fleet fleet, std::uint32_t slot, EventSink& events) {
    constexpr float kUnderWay = 2;   // m/s
    constexpr double kTooLate = 15;  // m
    const Vehicle& siren = fleet.vehicles[slot];
    for (std::uint32_t other = 0; other < fleet.vehicles.size() && siren.speed > kUnderWay; ++other) {
        const Vehicle& vehicle = fleet.vehicles[other];
        const Route& route = fleet.state.routes[other];
        const bool inItsWay = comesTowards(siren, vehicle, kTooLate, kHeardWithin) ||
                              (comesUpBehind(siren, vehicle, kTooLate / 2, kHeardBehind) &&
                               canBePassed(rules, vehicle, route, fleet.state.tuning));
        if (vehicle.tasks < 0 || vehicle.siren || !inItsWay || route.isOutOfLane() ||
            isInChase(rules, fleet, vehicle)) {
            continue;
        }
        const bool inJunction = std::ranges::count(fleet.state.leases, vehicle.id, &Lease::owner) > 0;
        if (!inJunction && fleet.tasks.stacks[vehicle.tasks].owner.priority < kSirenPriority) {
            const Because because(Why::HearsSiren, siren.id, glm::distance(siren.position, vehicle.position));
            *slotsOf(rules.tasks, fleet, other, events)
                 .submit<HeedSiren>(TaskSource::Event, kSirenPriority, because) = {because, slot};
        }
    }
}

}  // namespace backlot
