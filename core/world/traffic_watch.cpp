#include "core/world/traffic_watch.h"

#include "core/driving/route/reseeding.h"
#include "core/world/inspect.h"

#include <fmt/core.h>

namespace backlot {

void TrafficWatch::see(const World& world, std::span<const Event> events) {
    constexpr Frame kOverlapsEvery = 3;
    seen_.resize(world.vehicles.size());
    for (const Event& event : events) {
        if (event.kind == EventKind::Violation) {
            faults.push_back(fmt::format("frame {}: {}", event.frame, sentenceOf(*assets_, event)));
        } else if (event.because.reason == Why::Teleported) {
            std::ranges::replace_if(
                seen_, [&](const Seen& seen) { return seen.id == event.who; }, Seen{});
        }
    }
    for (const Vehicle& vehicle : world.vehicles) {
        Seen& seen = seen_[world.slotOf(vehicle)];
        if (seen.id != vehicle.id) {
            seen = {vehicle.id, vehicle.position,       vehicle.forward, vehicle.speed,
                    0,          Vec2(vehicle.position), world.frame};
        }
        if (vehicle.id) {
            checkStep(world, vehicle, seen);
            checkStand(world, vehicle, seen);
        }
    }
    if (world.frame % kOverlapsEvery == 0) {
        checkOverlaps(world);
    }
}

std::string TrafficWatch::accountOf(const World& world, const Vehicle& vehicle) const {
    return fmt::format("frame {}, at ({:.1f}, {:.1f}): {}", world.frame, vehicle.position.x,
                       vehicle.position.y, statusOf(*assets_, world, vehicle.id));
}

void TrafficWatch::checkStep(const World& world, const Vehicle& vehicle, Seen& seen) {
    const Vec3 step = vehicle.position - seen.position;
    const double moved = glm::length(Vec2(step));
    const double speed = std::max(std::abs(vehicle.speed), std::abs(seen.speed));
    const double turned = std::abs(cross(seen.forward, vehicle.forward));
    if (moved > 1.1 * speed * kFrameSeconds + 0.01 + give_ ||
        std::abs(cross(Vec2(vehicle.forward), Vec2(step))) > 0.55 * moved + 0.01 + give_ ||
        std::abs(step.z) > 0.3 * moved + 0.02 + 2 * give_ || turned > toRadians(4 + 30 * give_)) {
        faults.push_back(
            fmt::format("{}, and jumps by {:.2f} m, {:.2f} m up", accountOf(world, vehicle), moved, step.z));
    }
    metresDriven += moved;
    secondsDriven += kFrameSeconds;
    // At the front axle: the centre also slows as the wheel turns in.
    const RealVehicle* real = world.realOf(vehicle);
    const float axleSpeed = real ? std::abs(frontAxleSpeed(real->body)) : vehicle.preview.speed;
    if (const double braking = (std::exchange(seen.axleSpeed, axleSpeed) - axleSpeed) * kFramesPerSecond;
        braking > hardestBraking) {
        hardestBraking = braking;
        hardestBraker = accountOf(world, vehicle);
    }
    hardestSideways = std::max(hardestSideways, turned * kFramesPerSecond * speed);
    seen.position = vehicle.position;
    seen.forward = vehicle.forward;
    seen.speed = vehicle.speed;
}

void TrafficWatch::checkStand(const World& world, const Vehicle& vehicle, Seen& seen) {
    constexpr double kOnePlace = 2;  // m
    const double stood = secondsOf(world.frame - seen.anchoredAt);
    if (glm::distance(Vec2(vehicle.position), seen.anchor) > kOnePlace) {
        seen.anchor = Vec2(vehicle.position);
        seen.anchoredAt = world.frame;
    } else if (stood > longestStand) {
        longestStand = stood;
        // Once it pulls away, its status no longer says why it stood.
        if (world.frame % kFramesPerSecond == 0 && (vehicle.speed < 0.1F || longestStander.empty())) {
            longestStander = accountOf(world, vehicle);
        }
    }
}

void TrafficWatch::checkOverlaps(const World& world) {
    constexpr double kLongest = 15;  // m between the centres of two vehicles that touch
    std::vector<std::pair<Footprint, EntityId>> all;
    const auto add = [&](const auto& mover) {
        Footprint footprint = mover.footprint(assets_->setup.vehicleTypes[mover.type]);
        footprint.halfLength -= give_ / 2;
        footprint.halfWidth -= give_ / 2;
        all.emplace_back(footprint, mover.id);
    };
    for (const Vehicle& vehicle : world.vehicles) {
        if (vehicle.id) {
            add(vehicle);
        }
    }
    std::ranges::for_each(world.driving.trailers, add);
    std::ranges::sort(all, {}, [](const auto& one) { return one.first.centre.x; });
    for (auto a = all.begin(); a != all.end(); ++a) {
        const Vec3 at = a->first.centre;
        for (auto b = a + 1; b != all.end() && b->first.centre.x - at.x < kLongest; ++b) {
            const bool hitched = a->second.as(EntityKind::Vehicle) == b->second.as(EntityKind::Vehicle);
            if (std::abs(b->first.centre.y - at.y) < kLongest && !hitched && overlap(a->first, b->first) &&
                overlapped_.insert(std::minmax(a->second, b->second)).second) {
                faults.push_back(fmt::format("frame {}, at ({:.1f}, {:.1f}): {} and {} overlap", world.frame,
                                             at.x, at.y, assets_->nameOf(a->second),
                                             assets_->nameOf(b->second)));
            }
        }
    }
}

}  // namespace backlot
