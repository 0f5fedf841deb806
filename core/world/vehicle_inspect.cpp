#include "core/world/vehicle_inspect.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/control/by_hand.h"
#include "core/driving/manoeuvres/shunt.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/manoeuvres/timed_action.h"
#include "core/driving/route/route_owner.h"
#include "core/physics/preview.h"
#include "core/tasks/task_slots.h"
#include "core/world/driving_report.h"
#include "core/world/mission_report.h"
#include "core/world/ped_inspect.h"
#include "core/world/running.h"
#include "core/world/seam_inspect.h"
#include "core/world/task_inspect.h"
#include "core/world/task_list.h"

#include <fmt/core.h>

namespace backlot {
namespace {

Snapshot identityOf(const Assets& assets, EntityId id, const VehicleType& type) {
    Snapshot identity{"identity"};
    identity.add("name", assets.nameOf(id), "The id by which scripts and conditions know it");
    identity.add("type", Keyword{type.name}, "Its vehicle type");
    identity.add("size", Keyword{keyOf(type.size)},
                 "Its size class, which decides the lanes and turns open to it");
    identity.add("ambient", id.source() == kAmbientVehicles,
                 "It belongs to the ambient traffic, and may leave at the map's edge");
    return identity;
}

Snapshot routeOf(const Assets& assets, const World& world, const Vehicle& vehicle) {
    const Route& route = world.driving.routes[world.slotOf(vehicle)];
    Snapshot snapshot{"route"};
    snapshot.add("on_road", route.onRoad(), "It has joined a lane");
    if (!route.onRoad()) {
        return snapshot;
    }
    const Lane& lane = assets.map.lanes[route.lanes[0]];
    const auto laneOrAbsent = [&](std::uint32_t position) {
        return position < route.count ? Value(std::int64_t{route.lanes[position]}) : Value();
    };
    snapshot.add("lane", laneOrAbsent(0), Unit::Lane, "The lane or turn under its front axle");
    snapshot.add("along", vehicle.preview.distance - route.laneStart, Unit::Metres,
                 "How far along that lane its front axle is");
    snapshot.add("speed_limit", lane.speedLimit, Unit::MetresPerSecond, "That lane's speed limit");
    snapshot.add("next", laneOrAbsent(1), Unit::Lane, "The lane or turn that it will take next");
    snapshot.add("junction", EntityId(EntityKind::Junction, 0, lane.junction),
                 "The junction that it is in, or is coming to");
    snapshot.add("in_junction", lane.isTurn(), "Its front axle is on a turn");
    snapshot.add("leases", std::int64_t{std::ranges::count(world.driving.leases, vehicle.id, &Lease::owner)},
                 "Turns that it has leave to drive");
    snapshot.add("offset", glm::length(route.offset), Unit::Metres, "Of its front axle from the lane's line");
    const auto toKerb =
        gapToKerb(assets.map, vehicle.footprint(assets.setup.vehicleTypes[vehicle.type]), route.lanes[0],
                  vehicle.preview.distance - route.laneStart,
                  route.lateralAt(vehicle.preview.distance) * sideOf(assets.map, Kerb::Offside) > 0 &&
                          lane.oncoming == 0
                      ? Kerb::Offside
                      : Kerb::Nearside);
    snapshot.add("to_kerb", toKerb ? Value(*toKerb) : Value(), Unit::Metres,
                 "From the kerb to the end of it that is further out");
    snapshot.add("sidestep", Keyword{keyOf(route.sidestep)}, "Why it drives beside that line, if it does");
    snapshot.add("lateral", route.lateralAt(vehicle.preview.distance), Unit::Metres,
                 "How far to the left of it");
    snapshot.add("wanted", route.wanted != kNoLane ? Value(std::int64_t{route.wanted}) : Value(), Unit::Lane,
                 "The lane to which its route needs it to change");
    snapshot.add("indicator", Keyword{keyOf(vehicle.indicator)}, "Which indicator is on");
    return snapshot;
}

Snapshot reservationsOf(const World& world, const Vehicle& vehicle) {
    Snapshot reservations{"reservations"};
    for (const Lease& lease : world.driving.leases) {
        if (lease.owner == vehicle.id) {
            reservations.add(fmt::format("turn_{}", reservations.entries.size() + 1),
                             std::int64_t{lease.turn}, Unit::Lane, "A turn that it has leave to drive");
        }
    }
    if (const Route& route = world.driving.routes[world.slotOf(vehicle)]; route.isOutOfLane()) {
        const LaneIndex beside = route.shift.beside;
        reservations.add("lane", beside != kNoLane ? Value(std::int64_t{beside}) : Value(), Unit::Lane,
                         "The lane that it is leaving, or has reserved to overtake");
        reservations.add("lane_for", route.shift.end - vehicle.preview.distance, Unit::Metres,
                         "How much further it holds that");
    }
    return reservations;
}

Snapshot authorityOf(const Cab& cab) {
    Snapshot authority = snapshotOf("authority", cab.authority);
    authority.add("answer", Keyword{keyOf(cab.answer)}, "The answer to its tasks' latest controls");
    authority.add("answer_by_hand", Keyword{keyOf(cab.answerByHand)},
                  "The answer to a person's latest controls");
    return authority;
}

Snapshot slotsOf(const World& world, const Vehicle& vehicle, const TaskStack& running) {
    Snapshot tasks{"tasks"};
    tasks.add("root", running.depth > 0 ? Value(Keyword{taskKey(running.layers[0].task)}) : Value(),
              "The task that runs in its highest slot");
    tasks.add("depth", std::int64_t{running.depth}, "Tasks running, each the child of the one before");
    int number = 0;
    for (std::int32_t index = vehicle.tasks; index >= 0; index = world.tasks.stacks[index].below) {
        const TaskStack& stack = world.tasks.stacks[index];
        const std::string slot = fmt::format("slot_{}_", ++number);
        tasks.add(slot + "task", Keyword{taskKey(stack.layers[0].task)},
                  "The task in this slot; the highest priority comes first");
        tasks.add(slot + "lifecycle", Keyword{keyOf(stack.lifecycle)},
                  "Whether it runs, has been pre-empted, or has yet to start");
        tasks.addFields(TaskOwner::kType, &stack.owner, slot);
    }
    return tasks;
}

/// One snapshot for the slots, and one for each running task, under the task's own name.
void addTasks(const World& world, const Vehicle& vehicle, std::vector<Snapshot>& snapshots) {
    const TaskStack stack = vehicle.tasks >= 0 ? world.tasks.stacks[vehicle.tasks] : TaskStack{};
    snapshots.push_back(slotsOf(world, vehicle, stack));
    addTaskSnapshots(stack, world.frame, snapshots);
    if (!findTask<Avoidance>(allTasks(), stack)) {
        snapshots.emplace_back(Snapshot{"avoidance"})
            .add("state", std::string("not running"), "The task's state");
    }
}

/// What keeps a body from moving, whatever its controls.
Because obstacleOf(const World& world, const Vehicle& vehicle, const Body& body) {
    if (body.axes[2].z < 0.5F) {
        return Why::Overturned;
    }
    const float climbs = kFullThrottle * vehicle.handling.traction / kGravity;
    if (vehicle.slope > climbs && vehicle.speed < 0.3F) {
        return {Why::TooSteep, {}, 100 * vehicle.slope, 100 * climbs};
    }
    for (const Contact& contact : world.physics.contacts) {
        const bool first = contact.first == vehicle.id;
        if ((first || contact.second == vehicle.id) && vehicle.controls.throttle > 0 &&
            std::abs(vehicle.speed) < 0.3F) {
            return {contact.second ? Why::PushesVehicle : Why::PushesLevel,
                    first ? contact.second : contact.first};
        }
    }
    return {};
}

/// What keeps its controls from having any effect.
Because blockerOf(const World& world, const Vehicle& vehicle) {
    const Cab& cab = world.driving.cabs[world.slotOf(vehicle)];
    if (!cab.authority.hasDriver || cab.answerByHand == ControlAnswer::NotFinite) {
        return cab.authority.hasDriver ? Why::ControlsNotFinite : Why::NoDriver;
    }
    const RealVehicle* real = world.realOf(vehicle);
    if (real && cab.authority.owner && real->seam.reason() != Why::IntentAccepted) {
        return real->seam.reason();
    }
    if (vehicle.handling.status() != HandlingStatus::Ready) {
        return vehicle.handling.id == 0 ? Why::HandlingMissing : Why::HandlingNotReady;
    }
    return real ? obstacleOf(world, vehicle, real->body) : Because();
}

Because limiterOf(const TaskStack& stack) {
    const auto* avoidance = findTask<Avoidance>(allTasks(), stack);
    if (avoidance && avoidance->limiter.reason != Why::None) {
        return avoidance->limiter;
    }
    if (const auto* shunt = findTask<Shunt>(allTasks(), stack)) {
        return shunt->limiter;
    }
    if (const auto* stop = findTask<Stop>(allTasks(), stack)) {
        return stop->cause;
    }
    if (const auto* owner = findTask<RouteOwner>(allTasks(), stack)) {
        return owner->limiter;
    }
    if (const auto* action = findTask<TimedAction>(allTasks(), stack)) {
        return {Why::OrderedToAct, {}, action->seconds};
    }
    return hasRoot<ByHand>(allTasks(), stack) ? Why::WheelTaken : Why::None;
}

}  // namespace

std::vector<Snapshot> inspectVehicle(const Assets& assets, const World& world, const Vehicle& vehicle) {
    const Cab& cab = world.driving.cabs[world.slotOf(vehicle)];
    std::vector<Snapshot> snapshots{identityOf(assets, vehicle.id, assets.setup.vehicleTypes[vehicle.type]),
                                    inspectLod(assets, world, vehicle), routeOf(assets, world, vehicle)};
    snapshots[0].add("siren", vehicle.siren, "Its siren is on");
    snapshots[0].add("horn", vehicle.horn, "Its horn sounds");
    snapshots[0].add("presence", Keyword{keyOf(vehicle.presence)}, "What other drivers take it for");
    snapshots[0].add("damaged", vehicle.damaged, "It has been in a heavy collision");
    if (vehicle.trailer >= 0) {
        snapshots[0].add("trailer", vehicle.id.as(EntityKind::Trailer), "What it tows");
    }
    addTasks(world, vehicle, snapshots);
    if (const Mission* mission = runningMission(world, vehicle)) {
        snapshots.push_back(inspectMission(*mission, vehicle));
    }
    snapshots.push_back(inspectSpeedChain(world, vehicle));
    snapshots.push_back(authorityOf(cab));
    snapshots.push_back(snapshotOf("controls", vehicle.controls));
    snapshots.push_back(snapshotOf("preview", vehicle.preview));
    snapshots.emplace_back(snapshotOf("handling", vehicle.handling))
        .add("status", Keyword{keyOf(vehicle.handling.status())}, "Ready needs an id and a mass above 0");
    addSeamSnapshots(world, vehicle, snapshots);
    addSeats(assets, world, vehicle, snapshots.emplace_back(Snapshot{"seats"}));
    snapshots.back().addFields(cab.temperament);
    addSeatReservations(assets, world, vehicle, snapshots.emplace_back(reservationsOf(world, vehicle)));
    addDoors(assets, world, vehicle, snapshots.emplace_back(Snapshot{"doors"}));
    return snapshots;
}

std::vector<Snapshot> inspectTrailer(const Assets& assets, const World& world, const Trailer& trailer) {
    const Vehicle& tractor = world.vehicles[trailer.tractor];
    Snapshot hitch{"hitch"};
    hitch.add("tractor", tractor.id, "What tows it");
    hitch.add("angle", toDegrees(angleBetween(Vec2(trailer.forward), Vec2(tractor.forward))), Unit::Degrees,
              "From its heading to the tractor's");
    const RealVehicle* real = world.realOf(tractor);
    return {identityOf(assets, trailer.id, assets.setup.vehicleTypes[trailer.type]), hitch,
            inspectBody(world, real ? &real->trailer : nullptr)};
}

Because reasonOf(const World& world, const Vehicle& vehicle) {
    if (vehicle.tasks < 0) {
        const Because& gaveUp = world.driving.cabs[world.slotOf(vehicle)].gaveUp;
        return gaveUp ? gaveUp : Why::IsParked;
    }
    if (const Because blocker = blockerOf(world, vehicle)) {
        return blocker;
    }
    const Because limiter = limiterOf(world.tasks.stacks[vehicle.tasks]);
    const Mission* mission = runningMission(world, vehicle);
    const bool isFree =
        !limiter || limiter.reason == Why::KeepsToLimit || limiter.reason == Why::KeepsToOwnSpeed;
    if (isFree && mission && mission->resolve.doing) {
        return mission->resolve.doing;
    }
    return limiter ? limiter : Why::AboutToSetOff;
}

Because hindranceOf(const World& world, const Vehicle& vehicle) {
    const auto* owner = running<RouteOwner>(world, vehicle);
    const bool hindered =
        owner && vehicle.speed < 1 && owner->hindrance.reason != reasonOf(world, vehicle).reason;
    return hindered ? owner->hindrance : Because();
}

std::string vehicleStatus(const Assets& assets, const World& world, const Vehicle& vehicle) {
    const auto nameOf = [&](EntityId id) { return assets.nameOf(id); };
    const Because because = reasonOf(world, vehicle);
    if (vehicle.tasks < 0 && because.reason != Why::IsParked) {
        return "has given up its order: it " + phraseOf(because, nameOf);
    }
    const Mission* mission = runningMission(world, vehicle);
    const Because hindrance = hindranceOf(world, vehicle);
    const bool keepsTo = because.reason == Why::KeepsToLimit || because.reason == Why::KeepsToOwnSpeed;
    if (keepsTo && vehicle.speed < because.value - 1 && !mission && !hindrance) {
        return "gathers speed, and then " + phraseOf(because, nameOf);
    }
    const Because doing = mission ? mission->resolve.doing : Because();
    const std::string phrase =
        (doing && doing.reason != because.reason ? phraseOf(doing, nameOf) + ", and " : "") +
        phraseOf(because, nameOf);
    return hindrance ? phrase + ", and " + phraseOf(hindrance, nameOf) : phrase;
}

std::string logLineOf(const Assets& assets, const World& world, EntityId entity) {
    const Vehicle* vehicle = world.findVehicle(entity);
    if (!vehicle) {
        return {};
    }
    const Authority& authority = world.driving.cabs[world.slotOf(*vehicle)].authority;
    const Controls& controls = vehicle->controls;
    std::string line =
        fmt::format("frame={} id={} tier={} x={:.2f} y={:.2f} speed={:.2f} steer={:.2f} throttle={:.2f} "
                    "brake={:.2f} owner={} serial={} handling={}",
                    world.frame, assets.nameOf(entity), keyOf(vehicle->tier), vehicle->position.x,
                    vehicle->position.y, vehicle->speed, controls.steer, controls.throttle, controls.brake,
                    keyOf(authority.owner.source), authority.serial, keyOf(vehicle->handling.status()));
    if (const RealVehicle* real = world.realOf(*vehicle)) {
        const Seam& seam = real->seam;
        return line + fmt::format(" seam={} adapter={} verdict={} revision={} request={} intent={}",
                                  keyOf(seam.snapshot.summary), keyOf(seam.answer.adapter),
                                  keyOf(seam.answer.verdict), seam.pending.revision,
                                  keyOf(seam.snapshot.previewToRequest),
                                  keyOf(seam.snapshot.requestToIntent));
    }
    return line + " seam=not_simulated";
}

}  // namespace backlot
