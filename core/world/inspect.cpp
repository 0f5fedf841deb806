#include "core/world/inspect.h"

#include "core/peds/occupants.h"
#include "core/world/building_inspect.h"
#include "core/world/crowd_inspect.h"
#include "core/world/driving_report.h"
#include "core/world/junction_inspect.h"
#include "core/world/ped_inspect.h"
#include "core/world/scenery_inspect.h"
#include "core/world/seam_inspect.h"
#include "core/world/task_list.h"
#include "core/world/vehicle_inspect.h"

#include <fmt/core.h>

namespace backlot {
namespace {

Pose vehiclePose(const Assets& assets, const Vehicle& vehicle) {
    const VehicleType& type = assets.setup.vehicleTypes[vehicle.type];
    return {vehicle.id,  vehicle.position, Vec2(vehicle.forward), vehicle.speed,
            type.length, type.width,       keyOf(vehicle.tier)};
}

Pose trailerPose(const Assets& assets, const World& world, const Trailer& trailer) {
    const VehicleType& type = assets.setup.vehicleTypes[trailer.type];
    return {trailer.id,
            trailer.position,
            Vec2(trailer.forward),
            trailer.speed,
            type.length,
            type.width,
            keyOf(world.vehicles[trailer.tractor].tier),
            trailer.id.as(EntityKind::Vehicle)};
}

Pose pedPose(const Ped& ped) {
    return {ped.id,
            ped.position,
            Vec2(ped.forward),
            ped.speed,
            2 * kPedRadius,
            2 * kPedRadius,
            {},
            ped.isSeated() ? ped.posture.vehicle : EntityId(),
            ped.posture.from};
}

Pose unitPose(const CrowdState& crowd, std::size_t row) {
    const double diameter = 2.0 * crowd.radiusAt(row);
    return {crowd.idAt(row), crowd.positionAt(row), Vec2(crowd.facingAt(row)), crowd.speedAt(row), diameter,
            diameter};
}

Snapshot poseSnapshot(const Pose& pose) {
    Snapshot snapshot{"pose"};
    snapshot.add("x", pose.position.x, Unit::Metres, "East of the origin");
    snapshot.add("y", pose.position.y, Unit::Metres, "North of the origin");
    snapshot.add("z", pose.position.z, Unit::Metres, "Height of the surface beneath it");
    if (pose.length > 0) {
        snapshot.add("heading", headingOf(pose.forward), Unit::Degrees, "Anticlockwise from east");
        snapshot.add("speed", pose.speed, Unit::MetresPerSecond, "Negative in reverse");
        snapshot.add("length", pose.length, Unit::Metres, "Of its footprint");
        snapshot.add("width", pose.width, Unit::Metres, "Of its footprint");
    }
    return snapshot;
}

struct Display {
    const Assets& assets;
    Unit unit;

    std::string operator()(std::monostate) const { return "none"; }
    std::string operator()(bool yes) const { return yes ? "yes" : "no"; }
    std::string operator()(double number) const { return formatNumber(number, unit); }
    std::string operator()(const Keyword& word) const { return toLabel(word.key); }
    std::string operator()(const std::string& text) const { return text; }
    std::string operator()(EntityId id) const { return assets.nameOf(id); }
    std::string operator()(std::int64_t number) const {
        if (unit == Unit::Lane) {
            return describeLane(assets.map, static_cast<LaneIndex>(number));
        }
        return (unit == Unit::Frame ? "frame " : "") + formatNumber(static_cast<double>(number), unit);
    }
    std::string operator()(const std::vector<double>& numbers) const {
        std::string text;
        for (std::size_t i = 0; i < numbers.size(); ++i) {
            text +=
                (i > 0 ? ", " : "") + formatNumber(numbers[i], i + 1 == numbers.size() ? unit : Unit::None);
        }
        return text;
    }
};

}  // namespace

std::vector<Pose> actorsIn(const Assets& assets, const World& world) {
    std::vector<Pose> poses;
    poses.reserve(world.vehicles.size());
    for (const Vehicle& vehicle : world.vehicles) {
        if (vehicle.id) {
            poses.push_back(vehiclePose(assets, vehicle));
        }
    }
    for (const Trailer& trailer : world.driving.trailers) {
        poses.push_back(trailerPose(assets, world, trailer));
    }
    for (const Ped& ped : world.people.peds) {
        if (!isMadeDriver(world.people, world.driving, ped)) {
            poses.push_back(pedPose(ped));
        }
    }
    return poses;
}

std::vector<Pose> posesIn(const Assets& assets, const World& world) {
    std::vector<Pose> poses = actorsIn(assets, world);
    poses.reserve(poses.size() + world.crowd.size());
    for (std::size_t row = 0; row < world.crowd.size(); ++row) {
        poses.push_back(unitPose(world.crowd, row));
    }
    return poses;
}

std::optional<Pose> poseOf(const Assets& assets, const World& world, EntityId entity) {
    if (const Vehicle* vehicle = entity.kind() == EntityKind::Vehicle ? world.findVehicle(entity) : nullptr) {
        return vehiclePose(assets, *vehicle);
    }
    if (const Trailer* trailer = world.findTrailer(entity)) {
        return trailerPose(assets, world, *trailer);
    }
    if (const Ped* ped = world.people.find(entity)) {
        return pedPose(*ped);
    }
    if (const auto row = entity.kind() == EntityKind::Unit ? world.crowd.rowOf(entity) : std::nullopt) {
        return unitPose(world.crowd, *row);
    }
    if (entity.kind() == EntityKind::Junction && entity.serial() < assets.map.junctions.size()) {
        return Pose{entity, assets.map.junctions[entity.serial()].at};
    }
    if (entity.kind() == EntityKind::Building && entity.serial() < assets.map.authored.buildings.size()) {
        const Building& building = assets.map.authored.buildings[entity.serial()];
        return Pose{entity, {boundsOf(building.outline).centre(), building.floor}};
    }
    if (const std::optional<Vec3> place = placeOfScenery(assets.map.authored, entity)) {
        return Pose{entity, *place};
    }
    if (const std::optional<Vec3> centre = crowdCentre(world, entity)) {
        return Pose{entity, *centre};
    }
    return std::nullopt;
}

std::vector<Snapshot> inspect(const Assets& assets, const World& world, EntityId entity) {
    const std::optional<Pose> pose = poseOf(assets, world, entity);
    if (!pose) {
        return {};
    }
    std::vector<Snapshot> snapshots;
    if (entity.kind() == EntityKind::Vehicle) {
        snapshots = inspectVehicle(assets, world, *world.findVehicle(entity));
    } else if (entity.kind() == EntityKind::Trailer) {
        snapshots = inspectTrailer(assets, world, *world.findTrailer(entity));
    } else if (entity.kind() == EntityKind::Ped) {
        snapshots = inspectPed(assets, world, *world.people.find(entity));
    } else if (entity.kind() == EntityKind::Junction) {
        snapshots = inspectJunction(assets, world, static_cast<std::int32_t>(entity.serial()));
    } else if (entity.kind() == EntityKind::Building) {
        snapshots = inspectBuilding(assets, world, static_cast<std::int32_t>(entity.serial()));
    } else if (entity.isFixed()) {
        snapshots = {inspectScenery(assets.map.authored, entity)};
    } else {
        snapshots = inspectCrowdEntity(assets, world, entity);
    }
    snapshots.insert(snapshots.begin() + (snapshots.empty() ? 0 : 1), poseSnapshot(*pose));
    return snapshots;
}

std::vector<Snapshot> inspect(const Assets& assets, const World& world) {
    std::int64_t vehicles = 0;
    std::int64_t standing = 0;
    double speeds = 0;
    for (const Vehicle& vehicle : world.vehicles) {
        vehicles += vehicle.id ? 1 : 0;
        standing += vehicle.id && vehicle.speed == 0 ? 1 : 0;
        speeds += std::abs(vehicle.speed);
    }
    Snapshot summary{"world"};
    summary.add("frame", std::int64_t{world.frame}, "Steps taken; there are 30 in a second");
    summary.add("time", secondsOf(world.frame), Unit::Seconds, "Time since frame 0");
    summary.add("vehicles", vehicles, "Placed and ambient");
    summary.add("standing", standing, "Vehicles that are not moving");
    summary.add("mean_speed", speeds / static_cast<double>(std::max<std::int64_t>(vehicles, 1)),
                Unit::MetresPerSecond, "Of all vehicles");
    summary.add("peds", std::ssize(world.people.peds), "On foot and seated, without fake drivers");
    summary.add("boundary_mode", world.people.boundaryMode, "Boarding stops after intent and reservation");
    summary.add("units", static_cast<std::int64_t>(world.crowd.size()), "In all crowds");
    summary.add("lane_km", assets.map.laneKm(), "Kilometres of driving lane outside junctions");

    std::vector<Snapshot> snapshots{summary,
                                    inspectTiers(world),
                                    inspectRoads(assets, world),
                                    snapshotOf("driving_tuning", world.driving.tuning),
                                    snapshotOf("mission_tuning", world.driving.missionTuning),
                                    snapshotOf("crowd_tuning", world.crowd.tuning)};
    return snapshots;
}

std::string displayText(const Assets& assets, const Entry& entry) {
    return std::visit(Display{assets, entry.unit}, entry.value);
}

std::string sentenceOf(const Assets& assets, const Event& event) {
    std::string sentence =
        fmt::format("{} {}", assets.nameOf(event.who),
                    phraseOf(event.because, [&](EntityId id) { return assets.nameOf(id); }));
    switch (event.kind) {
    case EventKind::TaskStarted:
        return fmt::format("{} ({} starts)", sentence, toLabel(taskKey(event.task)));
    case EventKind::Transition:
        return fmt::format("{} ({}: {})", sentence, toLabel(taskKey(event.task)),
                           toLabel(stateKey(event.task, event.state)));
    case EventKind::TaskEnded:
        return fmt::format("{} ({} ends)", sentence, toLabel(taskKey(event.task)));
    case EventKind::Intent:
        return fmt::format("{} (intent {}: {})", sentence, event.serial,
                           toLabel(keyOf(IntentState{event.state})));
    default:
        return sentence;
    }
}

Because reasonOf(const Assets& assets, const World& world, EntityId entity) {
    if (const Vehicle* vehicle = world.findVehicle(entity)) {
        return reasonOf(world, *vehicle);
    }
    if (world.findTrailer(entity)) {
        return {Why::TowedBy, entity.as(EntityKind::Vehicle)};
    }
    if (const Ped* ped = world.people.find(entity)) {
        return reasonOf(*ped);
    }
    if (entity.kind() == EntityKind::Building) {
        return buildingReason(world, static_cast<std::int32_t>(entity.serial()));
    }
    if (entity.isFixed()) {
        return entity.kind() == EntityKind::Junction ? Why::KeepsJunctionRules : Why::IsScenery;
    }
    return crowdReason(assets, world, entity);
}

std::string statusOf(const Assets& assets, const World& world, EntityId entity) {
    std::string status;
    if (const Vehicle* vehicle = world.findVehicle(entity)) {
        status = vehicleStatus(assets, world, *vehicle);
    } else if (const Ped* ped = world.people.find(entity)) {
        status = pedStatus(assets, *ped);
    } else if (entity.kind() == EntityKind::Junction) {
        status = junctionStatus(assets, world, static_cast<std::int32_t>(entity.serial()));
    } else {
        status = phraseOf(reasonOf(assets, world, entity), [&](EntityId id) { return assets.nameOf(id); });
    }
    return fmt::format("{} {}", assets.nameOf(entity), status);
}

std::string taskKey(std::uint8_t task) {
    return toKey(allTasks()[task]->record->name);
}

std::string stateKey(std::uint8_t task, std::uint8_t state) {
    return allTasks()[task]->stateKeys().at(state);
}

}  // namespace backlot
