#pragma once

#include "core/base/hash.h"
#include "core/physics/adapter.h"

#include <memory>

// The physics of a game that embeds the simulation. Its answers are inputs of a run, as commands are, so a
// recording stores them.

namespace backlot {

/// Where a step left one body.
struct BodyMove {
    Vec3 position{0};
    std::array<Vec3f, 3> axes{};
    Vec3f velocity{0};
    Vec3f spin{0};
    std::uint32_t onGround = 1;
};

/// A game's answer for one frame.
struct GameStep {
    Hash question = 0;            ///< It holds only for the batch that has this hash.
    std::vector<BodyMove> moves;  ///< One for each body.
    std::vector<Contact> contacts;
};

/// Of all that the answer to a batch depends on.
Hash questionOf(const PhysicsBatch& batch);

class GamePhysics {
public:
    virtual ~GamePhysics() = default;

    /// The answer that was given for a frame, if it is still known.
    virtual std::optional<GameStep> answerAt(Frame frame) const = 0;
    /// Only a game that is running can answer a new question.
    virtual std::optional<GameStep> ask(const PhysicsBatch& batch) const { return answerAt(batch.frame); }
};

/// Moves bodies as the game says. Where it has no answer, as after a change to its recording, another adapter
/// stands in.
class GameAdapter final : public PhysicsAdapter {
public:
    /// `game` may be null. Both must outlive it.
    GameAdapter(const GamePhysics* game, PhysicsAdapter& standIn) : game_(game), standIn_(standIn) {}

    Judgement judge(const Request& request) const override;
    std::vector<Contact> step(const PhysicsBatch& batch) override;

    /// Of the latest step.
    bool answered() const { return answered_; }

private:
    const GamePhysics* game_;
    PhysicsAdapter& standIn_;
    bool answered_ = false;
};

}  // namespace backlot
