#include "embed/hosted_physics.h"

#include "core/physics/preview.h"
#include "core/scene/scene_limits.h"

#include <set>

namespace backlot::embed {
namespace {

template <class To, class From>
void copyBits(To& to, const From& from) {
    static_assert(sizeof to == sizeof from);
    std::ranges::copy(std::as_bytes(std::span(&from, 1)), std::as_writable_bytes(std::span(&to, 1)).begin());
}

backlot_motion motionOf(const Body& body, bool onGround) {
    backlot_motion motion{};
    copyBits(motion, BodyMove{body.position, body.axes, body.velocity, body.spin, onGround ? 1U : 0U});
    return motion;
}

backlot_body forGame(const Body& body) {
    const Hull& hull = body.hull;
    const Controls& controls = body.controls;
    return {body.id.bits(),
            body.towedBy.bits(),
            motionOf(body, std::ranges::any_of(body.wheels, &Wheel::onGround)),
            {hull.size.x, hull.size.y, hull.size.z},
            kGroundClearance + hull.size.z / 2,
            hull.frontAxle,
            hull.rearAxle,
            hull.towPoint,
            hull.coupling,
            body.handling.mass,
            kFullThrottle * body.handling.traction,
            kFullBrake * body.handling.brakeForce,
            body.handling.lock,
            controls.steer,
            controls.throttle,
            controls.brake,
            controls.handbrake ? 1 : 0,
            controls.reverse ? 1 : 0};
}

backlot_obstacle forGame(const KinematicBox& box) {
    const Body body = bodyOf(box);
    return {box.id.bits(), motionOf(body, true), {body.hull.size.x, body.hull.size.y, body.hull.size.z}};
}

/// Null if it could be true. Each test is one that a NaN fails.
const char* flawOf(const BodyMove& move) {
    constexpr float kMostSpeed = 1000;  // m/s, and radians a second
    constexpr float kSkew = 0.01F;
    const auto& [ahead, left, up] = move.axes;
    if (!(glm::length(Vec2(move.position)) < kMaxCoordinate && std::abs(move.position.z) < kMaxHeight)) {
        return "its position is no number, or lies off any map";
    }
    if (!(glm::length(move.velocity) < kMostSpeed && glm::length(move.spin) < kMostSpeed)) {
        return "its velocity or spin is no number, or over 1,000";
    }
    const bool square = std::abs(glm::length(ahead) - 1) < kSkew && std::abs(glm::length(left) - 1) < kSkew &&
                        std::abs(glm::dot(ahead, left)) < kSkew &&
                        glm::distance(glm::cross(ahead, left), up) < kSkew;
    return square ? nullptr : "its axes are not right-handed unit vectors at right angles";
}

std::optional<HostedPhysics::Fault> faultOf(const GameStep& answer, const PhysicsBatch& batch) {
    std::set<EntityId> bodies;
    for (std::size_t i = 0; i < batch.bodies.size(); ++i) {
        bodies.insert(batch.bodies[i].id);
        if (const char* flaw = flawOf(answer.moves[i])) {
            return HostedPhysics::Fault{batch.bodies[i].id, flaw};
        }
    }
    for (const Contact& contact : answer.contacts) {
        const bool known = !contact.second || bodies.contains(contact.second) ||
                           std::ranges::count(batch.obstacles, contact.second, &KinematicBox::id) > 0;
        if (!bodies.contains(contact.first) || !known || contact.first == contact.second) {
            return HostedPhysics::Fault{
                {}, "a contact must be between a body of this step and something else in it"};
        }
        if (!std::isfinite(glm::length(contact.point) + glm::length(contact.normal) + contact.impulse)) {
            return HostedPhysics::Fault{contact.first, "a contact of it holds something that is no number"};
        }
    }
    return std::nullopt;
}

}  // namespace

std::optional<GameStep> HostedPhysics::ask(const PhysicsBatch& batch) const {
    constexpr std::size_t kContactsABody = 16;
    std::vector<backlot_body> bodies;
    std::ranges::for_each(batch.bodies, [&](const Body& body) { bodies.push_back(forGame(body)); });
    std::vector<backlot_obstacle> obstacles;
    std::ranges::for_each(batch.obstacles,
                          [&](const KinematicBox& box) { obstacles.push_back(forGame(box)); });
    std::vector<backlot_contact> contacts(kContactsABody * bodies.size());
    backlot_physics_step step{kFrameSeconds,    bodies.data(),   bodies.size(),   obstacles.data(),
                              obstacles.size(), contacts.data(), contacts.size(), 0};
    function_(game_, &step);

    GameStep answer{questionOf(batch)};
    std::ranges::for_each(
        bodies, [&](const backlot_body& body) { copyBits(answer.moves.emplace_back(), body.motion); });
    for (const backlot_contact& contact :
         std::span(contacts).first(std::min(step.contact_count, contacts.size()))) {
        copyBits(answer.contacts.emplace_back(), contact);
    }
    frame_ = batch.frame;
    fault_ = faultOf(answer, batch);
    latest_ = fault_ ? std::nullopt : std::optional(std::move(answer));
    return latest_;
}

}  // namespace backlot::embed
