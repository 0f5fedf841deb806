#include "core/map/sweep.h"
#include <utility>

namespace backlot {

Sweep sweepTurn(std::span<const Lane> lanes, LaneIndex turn, const Chassis& chassis,
                const std::optional<Towed>& towed) {
    constexpr int kSubSteps = 4;
    constexpr double kMargin = 0.15;        // m on each side, for what lies between footprints
    constexpr double kStraightened = 0.04;  // sine of the angle left between body and lane

    const Lane& lane = lanes[turn];
    const Lane& before = lanes[lane.from];
    const Lane& after = lanes[lane.firstNext];
    const auto pointAt = [&](double distance) {
        if (distance < 0) {
            return before.pointAt(before.length + distance);
        }
        return distance < lane.length ? lane.pointAt(distance) : after.pointAt(distance - lane.length);
    };

    const double runUp = std::floor(std::min<double>(before.length, 2 * chassis.wheelbase));
    const double tail =
        towed ? towed->hitchBehind + towed->chassis.length : chassis.length - chassis.overhang;
    const double tailOut = lane.length + std::min<double>(after.length, tail);
    const double furthest =
        std::max(tailOut, lane.length + std::min(after.length - chassis.overhang, 2 * chassis.length));
    const double leastCosine = std::cos(toRadians(chassis.lock));

    Sweep sweep;
    Vec3 axle = pointAt(-runUp);
    Vec2 forward = before.directionAt(before.length - runUp);
    Vec2 towedForward = forward;
    const auto cover = [&](const Chassis& part, Vec3 front, Vec2 along, double distance) {
        const Vec3 centre = front - Vec3(along * (part.length / 2 - part.overhang), 0);
        sweep.bounds.add(
            sweep.footprints.emplace_back(Footprint{centre, along, part.length / 2, part.width / 2 + kMargin})
                .bounds());
        sweep.distances.push_back(static_cast<float>(distance));
    };
    for (int step = 1;; ++step) {
        const double distance = step * kSweepStep / kSubSteps - runUp;
        const Vec2 moved = Vec2(pointAt(distance) - axle);
        axle = pointAt(distance);
        const Vec2 wasForward = std::exchange(forward, trailed(forward, moved, chassis.wheelbase));
        if (towed) {
            towedForward = trailed(towedForward, moved - (forward - wasForward) * towed->hitchBehind,
                                   towed->chassis.wheelbase);
        }
        const Vec2 travel = unitOr(moved, forward);
        sweep.drivable = sweep.drivable && glm::dot(forward, travel) >= leastCosine;
        if (step % kSubSteps != 0 || distance < -chassis.overhang) {
            continue;
        }
        cover(chassis, axle, forward, distance);
        if (towed) {
            cover(towed->chassis, axle - Vec3(forward * towed->hitchBehind, 0), towedForward, distance);
        }
        if (distance >= furthest ||
            (distance >= tailOut && std::abs(cross(forward, travel)) < kStraightened)) {
            return sweep;
        }
    }
}

}  // namespace backlot
