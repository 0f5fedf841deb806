#include "core/physics/body.h"

namespace backlot {
namespace {

constexpr Field kHullFields[] = {
    FIELD(Hull, size, Unit::Metres, "Length, width and height of the box"),
    FIELD(Hull, frontAxle, Unit::Metres, "Place of the wheels that steer"),
    FIELD(Hull, rearAxle, Unit::Metres, "Place of the other wheels"),
    FIELD(Hull, towPoint, Unit::Metres, "Where a trailer hangs on it"),
    FIELD(Hull, coupling, Unit::Metres, "Where it hangs on what tows it"),
};

constexpr Field kWheelFields[] = {
    FIELD(Wheel, angle, Unit::Degrees, "How far round it has rolled"),
    FIELD(Wheel, suspension, Unit::Metres, "Length of its spring"),
    FIELD(Wheel, grip, "1 while it rolls, and less as it slides"),
    FIELD(Wheel, onGround, "It touches the level"),
    PADDING(Wheel, padding),
};

constexpr Field kBodyFields[] = {
    FIELD(Body, id, "The vehicle"),
    FIELD(Body, towedBy, "The vehicle that it is hitched to"),
    FIELD(Body, position, Unit::Metres, "Centre of the box"),
    FIELD(Body, axes, "Its forward, left and up directions"),
    FIELD(Body, velocity, Unit::MetresPerSecond, "Velocity of the centre"),
    FIELD(Body, spin, "Angular velocity, in radians a second"),
    FIELD(Body, hull, "Its dimensions"),
    FIELD(Body, handling, "Its mass, engine, brakes and steering"),
    FIELD(Body, controls, "What its driver does"),
    FIELD(Body, wheels, "Front left, front right, rear left and rear right"),
    FIELD(Body, stillFrames, "How long it has been held still, counted until it is put to rest"),

};

constexpr Field kContactFields[] = {
    FIELD(Contact, first, "The vehicle"),
    FIELD(Contact, second, "What it touched; none for the level"),
    FIELD(Contact, point, Unit::Metres, "Where they pushed hardest"),
    FIELD(Contact, normal, "The way that the first was pushed"),
    FIELD(Contact, impulse, "How hard, in newton-seconds"),
};

/// Metres from the centre of a body down to the surface that its wheels are on.
float rideHeight(const Body& body) {
    float stretch = 0;
    int wheelsDown = 0;
    for (const Wheel& wheel : body.wheels) {
        if (wheel.onGround) {
            stretch += wheel.suspension - kSpringAtRest;
            ++wheelsDown;
        }
    }
    return kGroundClearance + body.hull.size.z / 2 + stretch / static_cast<float>(std::max(wheelsDown, 1));
}

Vec3 footOf(const Body& body) {
    constexpr float kUpright = 0.7F;  // The cosine of the tilt.
    if (body.axes[2].z > kUpright) {
        // Straight down across the body, so that leaning onto a sideways slope does not move its footprint.
        const Vec3f up = glm::normalize(Vec3f(0, 0, 1) - body.axes[0] * body.axes[0].z);
        return body.position - Vec3(up * (rideHeight(body) / glm::dot(up, body.axes[2])));
    }
    const Vec3f rise(body.axes[0].z, body.axes[1].z, body.axes[2].z);
    return body.position - Vec3(0, 0, glm::dot(glm::abs(rise), body.hull.size) / 2);
}

}  // namespace

DESCRIBE_RECORD(Hull, kHullFields);
DESCRIBE_RECORD(Wheel, kWheelFields);
DESCRIBE_RECORD(Body, kBodyFields);
DESCRIBE_RECORD(Contact, kContactFields);

Body bodyOf(const KinematicBox& box) {
    const Stance& stance = box.stance;
    const Vec3f ahead = glm::normalize(Vec3f(stance.forward, stance.slope));
    const Vec3f left(leftOf(stance.forward), 0);
    Body body{.id = box.id, .axes = {ahead, left, glm::cross(ahead, left)}};
    body.hull.size = box.size - Vec3f(0, 0, kGroundClearance);
    body.position = stance.position + Vec3(body.axes[2] * rideHeight(body));
    body.velocity = {stance.velocity, stance.slope * glm::dot(stance.velocity, stance.forward)};
    body.spin = {0, 0, stance.yawRate};
    return body;
}

Body bodyOf(EntityId id, const VehicleType& type, const Stance& stance) {
    Body body = bodyOf({id, stance, Vec3f(type.length, type.width, type.height)});
    body.handling = type.handling;
    body.hull = {body.hull.size, static_cast<float>(type.axleAhead()),
                 static_cast<float>(type.axleAhead() - type.wheelbase), static_cast<float>(type.hitchAhead()),
                 static_cast<float>(type.axleAhead())};
    std::fill(body.wheels.begin() + (type.towed ? 2 : 0), body.wheels.end(),
              Wheel{.suspension = kSpringAtRest, .grip = 1, .onGround = true});
    return body;
}

Stance stanceOf(const Body& body) {
    return {footOf(body), Vec2f(unitOr(Vec2(body.axes[0]))),
            body.axes[0].z / std::max(glm::length(Vec2f(body.axes[0])), 0.5F), Vec2f(body.velocity),
            body.spin.z};
}

}  // namespace backlot
