#include "core/driving/control/control_writer.h"

#include "core/driving/control/pedals.h"
#include "core/driving/drive_context.h"

namespace backlot {
namespace {

using State = ControlWriter::State;

constexpr Field kControlWriterFields[] = {
    FIELD(ControlWriter, point, Unit::Metres, "What it steers for"),
    FIELD(ControlWriter, speed, Unit::MetresPerSecond, "The speed that it makes for"),
    FIELD(ControlWriter, acceleration, Unit::MetresPerSecondSquared, "What it asks of the pedals"),
    FIELD(ControlWriter, revs, "Throttle to give against the handbrake while it holds"),
    FIELD(ControlWriter, cut, "What holds the throttle back, if anything"),
    FIELD(ControlWriter, reverses, "The speed is backwards; the front wheels still point at the point"),
    FIELD(ControlWriter, turnsWheel, "It steers even while it holds"),
    PADDING(ControlWriter, padding),
};

constexpr Transition kControlWriterTransitions[] = {{State::Rolling, State::Holding},
                                                    {State::Holding, State::Rolling}};

/// The tangent of the angle from the body to the point, as seen from the front axle.
float tangentTo(Vec2 point, const DriveContext& ctx) {
    const Vec2f toPoint(point - Vec2(ctx.vehicle.position));
    const float ahead = glm::dot(ctx.vehicle.forward, toPoint) - static_cast<float>(ctx.type.axleAhead());
    return std::clamp(cross(ctx.vehicle.forward, toPoint) / std::max(ahead, 0.01F), -1.8F, 1.8F);
}

float degreesOf(float tangent) {
    // Within 0.3° of the arctangent, and the same on every processor.
    const auto near = [](float t) { return static_cast<float>(toDegrees(1)) * t / (1 + 0.28F * square(t)); };
    return std::abs(tangent) <= 1 ? near(tangent) : std::copysign(90.0F, tangent) - near(1 / tangent);
}

/// Points the front wheels at the point, as far as the tyres would hold and as fast as the driver can.
float steerFor(float tangent, const DriveContext& ctx, bool briskly) {
    const float sideways = 5 + 3 * ctx.temperament.aggression;  // m/s²
    const float most =
        sideways * static_cast<float>(ctx.type.wheelbase) / std::max(square(ctx.speed()), 1.0F);
    const float wanted =
        degreesOf(std::clamp(tangent, -most, most)) / std::max(ctx.vehicle.handling.lock, 1.0F);
    // Shares of full lock a second. Nobody spins the wheel of a car that hardly moves, except to park.
    const float rate =
        (1.5F + 3 * ctx.temperament.ability) * std::min(1.0F, (briskly ? 0.7F : 0.3F) + ctx.speed() / 2);
    const float now = ctx.vehicle.controls.steer;
    return std::clamp(wanted, now - rate * ctx.slice, now + rate * ctx.slice);
}

/// An acceleration, and what last lowered it.
struct Push {
    float value;
    ThrottleCut cut = ThrottleCut::None;

    void lowerTo(float most, ThrottleCut cause) {
        if (most < value - 0.01F && value > 0) {
            *this = {most, cause};
        }
    }
};

/// What only a body can tell.
void heedBody(Push& push, const DriveContext& ctx) {
    constexpr float kSlipping = 1;  // m/s sideways at the rear axle
    const Body& body = *ctx.body;
    const float uphill = kGravity * ctx.vehicle.slope;
    push.lowerTo(push.value + uphill, ThrottleCut::Slope);
    push.value += uphill > 0 || push.cut != ThrottleCut::Slope ? uphill : 0;

    float grip = 0;
    for (const Wheel& wheel : body.wheels) {
        grip += wheel.onGround ? wheel.grip / 4 : 0;
    }
    push.lowerTo(push.value * grip, ThrottleCut::Traction);
    const float slip = std::abs(glm::dot(body.velocity, body.axes[1]) + body.spin.z * body.hull.rearAxle);
    if (slip > kSlipping) {
        push.lowerTo(push.value * (1 - ctx.temperament.ability), ThrottleCut::Slip);
    }
}

Push pushFor(const ControlWriter& self, float tangent, const DriveContext& ctx) {
    constexpr float kFadeSpeed = 45;      // m/s at which the engine would have nothing left
    constexpr float kHardBend = 6;        // m/s² sideways at which it would use no throttle
    constexpr float kBodyMargin = 0.02F;  // m/s that a body stays under its speed, since it jitters
    const float aggression = ctx.temperament.aggression;
    const float eager = static_cast<float>(ctx.type.acceleration) * (0.75F + aggression / 2) * ctx.haste *
                        std::max(0.2F, 1 - ctx.speed() / kFadeSpeed);
    const float lacks = self.speed - ctx.speed() + ctx.rollsBackAt();
    Push push{std::min(eager, (lacks - std::clamp(lacks, 0.0F, ctx.body ? kBodyMargin : 0)) / ctx.slice)};

    const float sideways = square(ctx.speed()) * std::abs(tangent) / static_cast<float>(ctx.type.wheelbase);
    push.lowerTo(eager * std::max(0.25F, 1 - square(sideways / kHardBend)), ThrottleCut::Steering);
    const float jerk = 3 + 40 * square(aggression);  // m/s³
    push.lowerTo(std::max(self.acceleration, 0.0F) + jerk * ctx.slice, ThrottleCut::Smoothing);
    return push;
}

bool pullsHandbrake(float tangent, const DriveContext& ctx) {
    constexpr float kFastEnough = 8;  // m/s
    return ctx.body && ctx.temperament.isReckless() && ctx.speed() > kFastEnough && std::abs(tangent) > 1;
}

}  // namespace

Step ControlWriter::update(ControlWriter& self, DriveContext& ctx) {
    constexpr float kHoldingBrake = 0.35F;
    const Handling& handling = ctx.vehicle.handling;
    const bool holds = self.speed == 0 && ctx.speed() + ctx.rollsBackAt() < 0.05F;
    const float tangent = tangentTo(self.point, ctx);
    Push push = holds ? Push{0} : pushFor(self, tangent, ctx);
    self.acceleration = push.value;
    if (ctx.body && !holds) {
        heedBody(push, ctx);
    }
    self.cut = push.cut;
    // Only the brake stops what is rolling backwards.
    constexpr float kRollingBack = 0.3F;  // m/s
    if (self.reverses || (holds && self.turnsWheel)) {
        ctx.offer({}, pedalsFor(ctx, -self.speed, steerFor(tangent, ctx, self.turnsWheel)));
    } else if (holds && self.revs > 0) {
        ctx.offer({}, {.steer = ctx.vehicle.controls.steer, .throttle = self.revs, .handbrake = true});
    } else if (holds || ctx.rollsBackAt() > (self.speed > 0 ? kRollingBack : 0)) {
        ctx.offer({}, {.steer = ctx.vehicle.controls.steer,
                       .brake = kHoldingBrake + 1.5F * std::abs(ctx.vehicle.slope)});
    } else {
        ctx.offer({}, {steerFor(tangent, ctx, self.turnsWheel),
                       push.value / std::max(kFullThrottle * handling.traction, 0.01F),
                       -push.value / std::max(kFullBrake * handling.brakeForce, 0.01F),
                       pullsHandbrake(tangent, ctx)});
    }

    // A queue that inches forward does not count as pulling away.
    constexpr float kUnderWay = 0.5F;  // m/s
    if (ctx.state<State>() == State::Rolling) {
        return holds ? go(State::Holding, Why::HasStopped) : stay();
    }
    return ctx.speed() + (self.reverses ? ctx.rollsBackAt() : 0) > kUnderWay
               ? go(State::Rolling, Why::PullsAway)
               : stay();
}

DESCRIBE_RECORD(ControlWriter, kControlWriterFields);
const TaskType ControlWriter::kTask =
    describeTask<ControlWriter, DriveContext, update>(kControlWriterTransitions);

}  // namespace backlot
