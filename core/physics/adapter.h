#pragma once

#include "core/physics/body.h"
#include "core/physics/seam.h"

namespace backlot {

struct Judgement {
    Answer answer;
    Intent intent;  ///< If it is accepted.
};

/// One frame of every real vehicle.
struct PhysicsBatch {
    std::span<const Intent>
        intents;  ///< One for each body; a trailer has its tractor's. Without one a body brakes.
    std::span<Body> bodies;
    std::span<const KinematicBox> obstacles;
    Frame frame = 0;  ///< That the step leads to.

    /// Gives each body the controls of its intent.
    void applyIntents() const {
        for (std::size_t i = 0; i < bodies.size(); ++i) {
            Controls& controls = bodies[i].controls;
            controls =
                intents[i].vehicle ? intents[i].controls : Controls{.steer = controls.steer, .brake = 1};
        }
    }
};

/// A physics engine, as the simulation sees it. It keeps nothing that affects a later frame.
class PhysicsAdapter {
public:
    virtual ~PhysicsAdapter() = default;

    virtual Judgement judge(const Request& request) const = 0;
    virtual std::vector<Contact> step(const PhysicsBatch& batch) = 0;

    /// Frames by which it may let a copy of the preview lag.
    virtual int period() const { return 1; }
};

inline Judgement accept(const Request& request, AdapterTag adapter) {
    return {{Verdict::Accepted, AdapterReason::None, adapter},
            {request.vehicle, request.preview, request.controls}};
}

inline Judgement skipIncomplete(AdapterTag adapter) {
    return {{Verdict::Skipped, AdapterReason::IncompleteRequest, adapter}, {}};
}

}  // namespace backlot
