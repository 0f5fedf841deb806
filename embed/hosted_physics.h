#pragma once

#include "core/physics/game_physics.h"

#include <backlot/backlot.h>

namespace backlot::embed {

/// Asks a game's function. One thread uses it at a time.
class HostedPhysics final : public GamePhysics {
public:
    HostedPhysics(backlot_physics function, void* game) : function_(function), game_(game) {}

    std::optional<GameStep> answerAt(Frame frame) const override {
        return frame == frame_ ? latest_ : std::nullopt;
    }
    std::optional<GameStep> ask(const PhysicsBatch& batch) const override;

    struct Fault {
        EntityId body;  ///< None if it concerns no one body.
        std::string cause;
    };

    /// Why the answer for a frame was refused, if it was.
    std::optional<Fault> faultAt(Frame frame) const { return frame == frame_ ? fault_ : std::nullopt; }

private:
    backlot_physics function_;
    void* game_;
    mutable Frame frame_ = -1;
    mutable std::optional<GameStep> latest_;
    mutable std::optional<Fault> fault_;
};

}  // namespace backlot::embed
