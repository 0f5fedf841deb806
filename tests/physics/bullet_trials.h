#pragma once

#include "tests/physics/bullet_track.h"

// Measurements of how bodies behave. The tests bound them, and the benchmark prints them.

namespace backlot::test {

inline constexpr float kMilePerHour = 0.44704F;  // m/s

/// Metres, for a sedan at full brake.
inline double brakingDistance(float speed) {
    Track track;
    const Body& car = track.add("sedan", moving({0, 0}, 0, speed), {.brake = 1});
    track.run(6);
    return car.position.x;
}

/// A steady left turn by bicycle geometry, at a speed and with 4 m/s² sideways.
struct Turn {
    Turn(const VehicleType& type, float speed) : radius(square(speed) / 4), stance(moving({0, 0}, 0, speed)) {
        steer = static_cast<float>(toDegrees(std::atan(type.wheelbase / radius)) / type.handling.lock);
        stance.yawRate = speed / radius;
        stance.velocity.y = stance.yawRate * static_cast<float>(type.wheelbase - type.axleAhead());
    }

    float radius;  ///< Of the rear axle's path.
    Stance stance;
    float steer = 0;
};

/// The worst share by which the curvature is wrong in any frame, as the wheel is turned over one second and
/// then held.
inline double turningError(std::string_view name, float speed) {
    const VehicleType& type = typeNamed(name);
    const float steer = Turn(type, speed).steer;
    Track track;
    Body& car = track.add(name, moving({0, 0}, 0, speed), {.steer = steer / kFramesPerSecond});
    double worst = 0;
    track.run(6, [&] {
        const double curvature =
            std::tan(toRadians(car.controls.steer * type.handling.lock)) / type.wheelbase;
        worst = std::max(worst, std::abs(car.spin.z / car.speed() / curvature - 1));
        car.controls.steer = std::min(steer, car.controls.steer + steer / kFramesPerSecond);
    });
    return worst;
}

/// The most by which a body strays from its course.
struct Departure {
    double distance = 0;  ///< m
    double speed = 0;     ///< m/s
    double angle = 0;     ///< Degrees, of heading or of pitch.
};

/// Over the first third of a second of a fresh vehicle, and its trailer, whose controls should keep it going
/// as it is.
inline Departure departureOf(Track& track) {
    std::vector<Stance> courses(track.bodies.size());
    std::ranges::transform(track.bodies, courses.begin(), stanceOf);
    Departure worst;
    track.run(1.0 / 3, [&] {
        for (std::size_t i = 0; i < courses.size(); ++i) {
            Stance& course = courses[i];
            const auto half = static_cast<float>(course.yawRate * kFrameSeconds / 2);
            const auto turned = [&](Vec2f v) { return v * std::cos(half) + leftOf(v) * std::sin(half); };
            const Vec2f chord = turned(course.velocity);
            course.position += Vec3(chord, course.slope * glm::dot(chord, course.forward)) * kFrameSeconds;
            course.velocity = turned(chord);
            course.forward = turned(turned(course.forward));

            const Stance now = stanceOf(track.bodies[i]);
            worst.distance = std::max(worst.distance, glm::distance(now.position, course.position));
            worst.speed = std::max<double>(worst.speed, glm::distance(now.velocity, course.velocity));
            worst.angle =
                std::max({worst.angle, std::abs(toDegrees(angleBetween(now.forward, course.forward))),
                          std::abs(toDegrees(now.slope - course.slope))});
        }
    });
    return worst;
}

inline Departure departureInTurn(std::string_view name, float speed) {
    const Turn turn(typeNamed(name), speed);
    Track track;
    track.add(name, turn.stance, {.steer = turn.steer});
    return departureOf(track);
}

/// Metres in a minute on a 10% slope, once it has had two seconds to lean on its springs.
inline double slopeDrift(std::string_view name, double headingDegrees, const Controls& controls) {
    Track track(hillside());
    Stance stance = moving({0, 0}, headingDegrees, 0);
    stance.slope = 0.1F * stance.forward.x;
    const Body& car = track.add(name, stance, controls);
    track.run(2);
    const Vec3 parked = car.position;
    track.run(60);
    return glm::distance(parked, car.position);
}

}  // namespace backlot::test
