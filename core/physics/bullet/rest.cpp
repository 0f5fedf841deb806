#include "core/physics/bullet/rest.h"

#include "core/base/frame.h"
#include "core/physics/bullet/bullet_maths.h"
#include "core/physics/bullet/pedals.h"

namespace backlot {
namespace {

constexpr std::int32_t kFramesToRest = 8;
constexpr float kStillSpeed = 0.01F;  // m/s, and radians a second

bool isHeld(const Body& body, const Body& driven) {
    constexpr float kNegligible = 1e-3F;  // m/s²
    const Pedals pedals(driven);
    return pedals.handbrake || std::ranges::none_of(body.wheels, &Wheel::onGround) ||
           std::abs(pedals.push - kGravity * body.axes[0].z) <= pedals.brake + kNegligible;
}

}  // namespace

bool isResting(const Body& body, const Body& driven) {
    return body.stillFrames >= kFramesToRest && body.velocity == Vec3f(0) && body.spin == Vec3f(0) &&
           isHeld(body, driven);
}

bool stayedStill(const Body& before, const Body& after, const Body& driven) {
    // Easing out of an overlap moves a body without any velocity.
    return glm::length(after.velocity) < kStillSpeed && glm::length(after.spin) < kStillSpeed &&
           glm::distance(before.position, after.position) < kStillSpeed * kFrameSeconds &&
           isHeld(after, driven);
}

void advanceOrRest(Body& body, const Body& after, bool still) {
    if (!still || body.stillFrames < kFramesToRest) {
        body = after;
        body.stillFrames = still ? body.stillFrames + 1 : 0;
    }
    if (body.stillFrames >= kFramesToRest) {
        body.velocity = body.spin = Vec3f(0);
    }
}

}  // namespace backlot
