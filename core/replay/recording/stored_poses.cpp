#include "core/replay/recording/stored_poses.h"

#include "core/peds/occupants.h"
#include "core/replay/recording/plain_data.h"

#include <bit>

namespace backlot::recording {
namespace {

using Words = std::array<std::uint32_t, sizeof(StoredPose) / 4>;
using PoseBytes = std::array<std::byte, sizeof(StoredPose)>;

/// `step` is how many of the stored units make the least change that is kept.
StoredPose storedPose(EntityId id, Vec3 position, Vec2 forward, double speed, int step = 1) {
    const auto count = [](double number, int by) {
        return static_cast<std::int32_t>(std::lround(number / by)) * by;
    };
    const int coarse = step * step;
    return {.id = id.bits(),
            .at = {count(1000 * position.x, step), count(1000 * position.y, step),
                   count(1000 * position.z, step)},
            .heading =
                static_cast<std::int16_t>(count(100 * toDegrees(std::atan2(forward.y, forward.x)), coarse)),
            .speed = static_cast<std::int16_t>(count(std::clamp(100 * speed, -3e4, 3e4), step))};
}

Vec3 positionOf(const StoredPose& pose) {
    return Vec3(pose.at[0], pose.at[1], pose.at[2]) / 1000.0;
}

template <class Record>
void place(Record& record, const StoredPose& pose) {
    record.position = positionOf(pose);
    record.forward = Vec2f(directionOf(pose.heading / 100.0));
    record.speed = static_cast<float>(pose.speed) / 100;
}

void addVehicle(const Assets& assets, const Translator& words, const StoredPose& pose, World& world) {
    Vehicle vehicle{.id = words.entity(pose.id),
                    .type = static_cast<std::uint8_t>(words.number("vehicle_type", pose.type).value_or(0)),
                    .tier = static_cast<Tier>(words.number("tier", pose.tier).value_or(0))};
    place(vehicle, pose);
    world.fleet().add(vehicle, assets.setup.vehicleTypes);
    world.lod.records.emplace_back();
}

void addPed(const Translator& words, const StoredPose& pose, World& world) {
    Ped ped{.id = words.entity(pose.id)};
    place(ped, pose);
    if (const Vehicle* vehicle = world.findVehicle(words.entity(pose.carrier)); vehicle && pose.seat >= 0) {
        ped.posture = Posture::between(vehicle->id, pose.seat, pose.seat);
        if (!world.people.cabinOf(vehicle->id)) {
            world.people.cabins.push_back({.vehicle = vehicle->id, .slot = world.slotOf(*vehicle)});
            std::ranges::sort(world.people.cabins, {}, &Cabin::vehicle);
        }
    }
    world.people.peds.push_back(ped);
}

void addUnits(const Assets& assets, const Translator& words, const PoseList& poses, CrowdState& units) {
    for (const CrowdSetup& crowd : assets.setup.crowds) {
        units.crowds.push_back(crowdOf(assets.setup.unitOf(crowd), crowd.team));
    }
    const auto resize = [&](std::size_t rows) {
        units.forEachColumn(
            [&](std::string_view /*name*/, auto& column, const auto&... /*rest*/) { column.resize(rows); });
    };
    resize(poses.size());
    std::size_t row = 0;
    for (const StoredPose& pose : poses) {
        if (const EntityId id = words.entity(pose.id); id.kind() == EntityKind::Unit) {
            const Vec3 at = positionOf(pose);
            const Vec2 facing = directionOf(pose.heading / 100.0);
            const Vec2 step = facing * (pose.speed / 100.0 * kFrameSeconds / kMetresPerTick);
            units.x[row] = toTicks(at.x);
            units.y[row] = toTicks(at.y);
            units.z[row] = static_cast<float>(at.z);
            units.stepX[row] = static_cast<std::int16_t>(std::lround(step.x));
            units.stepY[row] = static_cast<std::int16_t>(std::lround(step.y));
            units.facingX[row] = static_cast<float>(facing.x);
            units.facingY[row] = static_cast<float>(facing.y);
            units.health[row] = units.crowds[id.source()].health;
            units.crowd[row] = static_cast<std::uint16_t>(id.source());
            units.serial[row++] = id.serial();
            ++units.crowds[id.source()].units;
        }
    }
    resize(row);
}

}  // namespace

PoseList actorPoses(const World& world) {
    PoseList poses;
    for (const Vehicle& vehicle : world.vehicles) {
        if (vehicle.id) {
            StoredPose& pose =
                poses.emplace_back(storedPose(vehicle.id, vehicle.position, vehicle.forward, vehicle.speed));
            pose.type = vehicle.type;
            pose.tier = static_cast<std::uint8_t>(vehicle.tier);
        }
    }
    for (const Trailer& trailer : world.driving.trailers) {
        poses.push_back(storedPose(trailer.id, trailer.position, trailer.forward, trailer.speed));
    }
    for (const Ped& ped : world.people.peds) {
        if (!isMadeDriver(world.people, world.driving, ped)) {
            StoredPose& pose = poses.emplace_back(storedPose(ped.id, ped.position, ped.forward, ped.speed));
            pose.carrier = ped.posture.vehicle.bits();
            pose.seat = ped.posture.from;
        }
    }
    std::ranges::sort(poses, {}, &StoredPose::id);
    return poses;
}

PoseList unitPoses(const World& world) {
    constexpr int kCentimetre = 10;
    const CrowdState& units = world.crowd;
    std::vector<std::pair<EntityId, std::size_t>> rows(units.size());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        rows[row] = {units.idAt(row), row};
    }
    std::ranges::sort(rows);
    PoseList poses;
    poses.reserve(rows.size());
    for (const auto& [id, row] : rows) {
        poses.push_back(
            storedPose(id, units.positionAt(row), units.facingAt(row), units.speedAt(row), kCentimetre));
    }
    return poses;
}

void PoseWriter::add(Frame frame, PoseList poses) {
    last_.resize(poses.size());
    Bytes planes(poses.size() * sizeof(StoredPose));
    for (std::size_t i = 0; i < poses.size(); ++i) {
        auto change = std::bit_cast<Words>(poses[i]);
        std::ranges::transform(change, std::bit_cast<Words>(last_[i]), change.begin(),
                               [](std::uint32_t now, std::uint32_t was) {
                                   // The sign goes into the lowest bit, so that a small change has high bytes
                                   // of zero either way.
                                   return (now - was) << 1 ^ (0U - ((now - was) >> 31));
                               });
        const auto bytes = std::bit_cast<PoseBytes>(change);
        for (std::size_t plane = 0; plane < bytes.size(); ++plane) {
            planes[plane * poses.size() + i] = bytes[plane];
        }
    }
    putList(bytes_, std::vector{frame});
    putList(bytes_, planes);
    last_ = std::move(poses);
}

Bytes PoseWriter::take() {
    last_.clear();
    return std::exchange(bytes_, {});
}

std::vector<PosedFrame> readPoses(std::span<const std::byte> bytes) {
    std::vector<PosedFrame> frames;
    while (!bytes.empty()) {
        const std::vector<Frame> frame = takeList<Frame>(bytes);
        const Bytes planes = takeList<std::byte>(bytes);
        PoseList poses = frames.empty() ? PoseList() : frames.back().poses;
        poses.resize(planes.size() / sizeof(StoredPose));
        for (std::size_t i = 0; i < poses.size(); ++i) {
            PoseBytes change{};
            for (std::size_t plane = 0; plane < change.size(); ++plane) {
                change[plane] = planes[plane * poses.size() + i];
            }
            auto words = std::bit_cast<Words>(poses[i]);
            std::ranges::transform(
                words, std::bit_cast<Words>(change), words.begin(),
                [](std::uint32_t was, std::uint32_t by) { return was + (by >> 1 ^ (0U - (by & 1))); });
            poses[i] = std::bit_cast<StoredPose>(words);
        }
        frames.push_back({frame.empty() ? 0 : frame[0], std::move(poses)});
    }
    return frames;
}

World worldOfPoses(const Assets& assets, const Translator& words, Frame frame, const PoseList& actors,
                   const PoseList& units) {
    World world{.frame = frame};
    world.lod.tuning = assets.setup.lod;
    world.lod.focus.at = assets.focus;
    for (const StoredPose& pose : actors) {
        const EntityId id = words.entity(pose.id);
        if (id.kind() == EntityKind::Vehicle) {
            addVehicle(assets, words, pose, world);
        } else if (id.kind() == EntityKind::Ped) {
            addPed(words, pose, world);
        } else if (const auto trailer = std::ranges::find(world.driving.trailers, id, &Trailer::id);
                   trailer != world.driving.trailers.end()) {
            place(*trailer, pose);
        }
    }
    addUnits(assets, words, units, world.crowd);
    return world;
}

}  // namespace backlot::recording
