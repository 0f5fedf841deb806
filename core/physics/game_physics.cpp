#include "core/physics/game_physics.h"

namespace backlot {

Hash questionOf(const PhysicsBatch& batch) {
    Hash hash = hashBytes(std::as_bytes(batch.bodies));
    for (const KinematicBox& box : batch.obstacles) {
        hash = hashBytes(std::as_bytes(std::span(&box.stance.position, 1)), hash);
    }
    return hash;
}

Judgement GameAdapter::judge(const Request& request) const {
    return request.isReady() ? accept(request, AdapterTag::Game) : skipIncomplete(AdapterTag::Game);
}

std::vector<Contact> GameAdapter::step(const PhysicsBatch& batch) {
    batch.applyIntents();
    std::optional<GameStep> answer = game_ ? game_->ask(batch) : std::nullopt;
    answered_ =
        answer && answer->question == questionOf(batch) && answer->moves.size() == batch.bodies.size();
    if (!answered_) {
        return standIn_.step(batch);
    }
    for (std::size_t i = 0; i < batch.bodies.size(); ++i) {
        Body& body = batch.bodies[i];
        const BodyMove& move = answer->moves[i];
        body.position = move.position;
        body.axes = move.axes;
        body.velocity = move.velocity;
        body.spin = move.spin;
        for (Wheel& wheel : body.wheels) {
            wheel = {.suspension = kSpringAtRest, .grip = 1, .onGround = move.onGround != 0};
        }
    }
    return std::move(answer->contacts);
}

}  // namespace backlot
