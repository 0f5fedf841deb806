#include "core/physics/bullet/axle.h"

namespace backlot {
namespace {

// Metres.
constexpr float kWheelRadius = 0.33F;
constexpr float kSag = 0.1F;         // By which its load shortens a spring.
constexpr float kTravel = 0.15F;     // Up from rest to the bump stop, and down to hanging free.
constexpr float kRayAbove = 0.7F;    // The highest floor that a wheel finds, above where it stands at rest.
constexpr float kHalfTrack = 0.45F;  // For each metre of the hull's width.

constexpr float kDamping = 14;  // m/s² for each m/s; 0.7 of critical

// Coefficients of friction. The front lets go first, so too fast a turn runs wide and does not spin. The
// pedals get less than either, which leaves some grip to steer with.
constexpr float kRearFriction = kTyreGrip / kGravity;
constexpr float kFrontFriction = 1.05F;
constexpr float kPedalFriction = 1;
constexpr float kLockedFriction = 0.7F;

std::size_t firstWheelAt(Axle::End end) {
    return end == Axle::End::Front ? 0 : 2;
}

}  // namespace

Axle::Axle(const Body& body, End end, float load)
    : end_(end), load_(load),
      leftWheel_(end == End::Front ? body.hull.frontAxle : body.hull.rearAxle, kHalfTrack * body.hull.size.y,
                 -kGroundClearance - body.hull.size.z / 2),
      pointing_(1, 0, 0), wheels_{body.wheels[firstWheelAt(end)], body.wheels[firstWheelAt(end) + 1]} {
    if (end == End::Front) {
        const float angle = btRadians(std::clamp(body.controls.steer, -1.0F, 1.0F) * body.handling.lock);
        pointing_ = {std::cos(angle), std::sin(angle), 0};
    }
}

void Axle::feelGround(const Chassis& chassis, Solver& solver, float seconds) {
    constexpr float kLeastUpright = 0.5F;  // The cosine of the tilt from the floor.
    const btTransform& pose = chassis.rigid.getWorldTransform();
    const btVector3 up = chassis.axis(2);
    for (std::size_t side = 0; side < 2; ++side) {
        const btVector3 foot = pose * (leftWheel_ * btVector3(1, side == 0 ? 1 : -1, 1));
        const auto hit = castAtFloors(chassis.facets(), foot + up * kRayAbove, foot - up * kTravel);
        Wheel& wheel = wheels_[side];
        wheel.onGround = hit && hit->normal.dot(up) > kLeastUpright;
        wheel.suspension = kSpringAtRest + kTravel;
        springs_[side] = {};
        if (!wheel.onGround) {
            continue;
        }
        const float squeeze = kRayAbove - hit->fraction * (kRayAbove + kTravel);
        const btVector3 ground = foot + up * squeeze;
        const btVector3 arm = ground - pose.getOrigin();
        // The damper feels the hull's speed and not the spring's, which is endless at a kerb.
        const float sinking = -hit->normal.dot(chassis.rigid.getVelocityInLocalPoint(arm));
        const float lift = kGravity * (1 + std::min(squeeze, kTravel) / kSag) + kDamping * sinking;
        constexpr float kMostLift = 6 * kGravity;
        springs_[side] = {arm, hit->normal * (std::clamp(lift, 0.0F, kMostLift) * load_ / 2 * seconds)};
        wheel.suspension = std::max(0.0F, kSpringAtRest - squeeze);
        if (squeeze + std::max(sinking, 0.0F) * seconds > kTravel) {
            solver.add(chassis.rigid, solver.ground(), {hit->normal, {ground}, squeeze - kTravel});
        }
    }
}

void Axle::addTyres(const Chassis& chassis, const Pedals& pedals, Joint& tyres, float seconds) {
    const btVector3 support = springs_[0].impulse + springs_[1].impulse;
    const float pressed = support.length();
    bite_ = 0;
    locked_ = pedals.handbrake && end_ == End::Rear;
    along_ = chassis.rigid.getWorldTransform().getBasis() * pointing_;
    if (pressed < SIMD_EPSILON) {
        return;
    }
    const btVector3 normal = support / pressed;
    across_ = normal.cross(along_).normalized();
    along_ = across_.cross(normal);
    const btVector3 arm = chassis.axis(0) * leftWheel_.x();
    const btVector3 velocity = chassis.rigid.getVelocityInLocalPoint(arm);
    // A substep is a chord of the turn. Aiming along the tangent would run wide and lose speed.
    drift_ = velocity.dot(along_) * chassis.rigid.getAngularVelocity().dot(normal) * seconds / 2;

    Row drive{.linear = along_, .angular = arm.cross(along_)};
    Row hold{.linear = across_, .angular = arm.cross(across_), .speed = drift_};
    if (locked_) {
        // A sliding tyre resists against its motion, whichever way it points.
        constexpr float kCreep = 0.05F;  // m/s; gives a standing one grip both ways.
        const Vec2f slide = glm::abs(Vec2f(velocity.dot(along_), velocity.dot(across_))) + kCreep;
        const Vec2f most = glm::normalize(slide) * (kLockedFriction * pressed);
        drive.least = -most.x;
        drive.most = most.x;
        hold.most = most.y;
        bite_ = 1;
    } else {
        // The brake acts against the motion, and so is a range of impulses about the engine's.
        const float share = load_ * seconds;
        const float limit = kPedalFriction * pressed;
        drive.least = std::clamp((pedals.push - pedals.brake) * share, -limit, limit);
        drive.most = std::clamp((pedals.push + pedals.brake) * share, -limit, limit);
        const float asked = std::abs(pedals.push - std::copysign(pedals.brake, velocity.dot(along_))) * share;
        const float grip = (end_ == End::Front ? kFrontFriction : kRearFriction) * pressed;
        hold.most = std::sqrt(square(grip) - square(std::min(asked, limit)));
        const bool standing = std::abs(velocity.dot(along_)) < 0.01F && std::abs(pedals.push) <= pedals.brake;
        bite_ = asked > limit && !standing ? limit / asked : 1;
    }
    hold.least = -hold.most;
    tyres.add(drive);
    tyres.add(hold);
}

void Axle::applySprings(Chassis& chassis) const {
    for (const Spring& spring : springs_) {
        chassis.rigid.applyImpulse(spring.impulse, spring.arm);
    }
}

void Axle::roll(const Chassis& chassis, float seconds) {
    constexpr float kNoSlip = 0.05F;    // m/s
    constexpr float kHalfGripSlip = 2;  // m/s
    const btVector3 velocity = chassis.rigid.getVelocityInLocalPoint(chassis.axis(0) * leftWheel_.x());
    const float speed = velocity.dot(along_);
    const float slip = glm::length(Vec2f(locked_ ? speed : 0, velocity.dot(across_) - drift_));
    const float grip = bite_ / (1 + std::max(0.0F, slip - kNoSlip) / kHalfGripSlip);
    for (Wheel& wheel : wheels_) {
        wheel.grip = wheel.onGround ? grip : 0;
        if (wheel.onGround && !locked_) {
            wheel.angle += btDegrees(speed * seconds / kWheelRadius);
        }
    }
}

void Axle::writeTo(Body& body) const {
    for (std::size_t side = 0; side < 2; ++side) {
        Wheel& wheel = body.wheels[firstWheelAt(end_) + side] = wheels_[side];
        wheel.angle -= 360 * std::floor(wheel.angle / 360);
    }
}

}  // namespace backlot
