#pragma once

#include "core/base/footprint.h"
#include "core/map/lane.h"

#include <span>

namespace backlot {

/// The dimensions that decide what ground a vehicle sweeps, in metres.
struct Chassis {
    double length;
    double width;
    double wheelbase;
    double overhang;  ///< From the front axle to the nose.
    double lock;      ///< Degrees.
};

/// The largest vehicle of each size class.
constexpr Chassis chassisOf(SizeClass size) {
    return size == SizeClass::Car ? Chassis{5.2, 1.95, 3.1, 0.85, 42} : Chassis{12, 2.5, 6, 2.6, 55};
}

/// m, of the front axle: a little over the tightest circle of the largest car.
inline constexpr double kTightestCarRadius = 5.5;

constexpr SizeClass sizeClassOf(double length, double width) {
    constexpr Chassis kCar = chassisOf(SizeClass::Car);
    return length <= kCar.length && width <= kCar.width ? SizeClass::Car : SizeClass::Large;
}

/// The width in m that a class needs on a bend of that curvature, as its nose swings out and its rear cuts
/// in.
constexpr double widthOnBend(SizeClass size, double curvature) {
    constexpr double kSpare = 0.35;  // m between two vehicles that meet
    const Chassis chassis = chassisOf(size);
    return chassis.width + kSpare + 0.6 * square(chassis.wheelbase + chassis.overhang) * curvature;
}

/// The body's new direction once its front axle has moved by `step`: the rear axle trails the front.
inline Vec2 trailed(Vec2 forward, Vec2 step, double wheelbase) {
    return glm::normalize(forward * wheelbase + step);
}

/// The ground that the largest vehicle of a class covers on one turn, until it is straight again.
struct Sweep {
    std::vector<Footprint> footprints;
    std::vector<float> distances;  ///< Of the front axle past the start of the turn, for each footprint.
    Bounds bounds;
    bool drivable = true;  ///< The turn needs no more than the steering lock.
};

/// Metres between a sweep's footprints.
inline constexpr double kSweepStep = 1;

/// A trailer, whose kingpin stands in for its front axle.
struct Towed {
    Chassis chassis;
    double hitchBehind;  ///< m from the tractor's front axle
};

Sweep sweepTurn(std::span<const Lane> lanes, LaneIndex turn, const Chassis& chassis,
                const std::optional<Towed>& towed = {});

}  // namespace backlot
