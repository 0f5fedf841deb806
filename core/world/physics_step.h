#pragma once

#include "core/events/event.h"
#include "core/physics/game_physics.h"
#include "core/physics/stand_in_adapters.h"
#include "core/world/assets.h"
#include "core/world/world.h"

#include <memory>

namespace backlot {

/// Takes real vehicles through the seam: request, pending intent, physics, snapshot. It holds only scratch.
class PhysicsStepper {
public:
    /// Both must outlive it.
    PhysicsStepper(const Assets& assets, const Workers& workers);

    /// Call it after the drivers have thought.
    void step(World& world, EventSink& events);

    /// Fills the seams of vehicles that have become real since, without moving them.
    void introduce(World& world, EventSink& events);

private:
    PhysicsAdapter& adapterOf(const World& world);
    void noteStandIn(World& world, EventSink& events) const;
    void passThroughSeam(World& world, RealVehicle& real, EventSink& events);
    std::vector<Contact> move(World& world, PhysicsAdapter& adapter, std::span<const KinematicBox> obstacles,
                              bool blocked);

    const Assets& assets_;
    std::unique_ptr<PhysicsAdapter> bullet_;
    NullAdapter null_;
    GameAdapter game_;
    std::vector<Body> bodies_;
    std::vector<Intent> intents_;
};

}  // namespace backlot
