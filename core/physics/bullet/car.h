#pragma once

#include "core/physics/bullet/axle.h"

namespace backlot {

/// The kg of one body, and the kg that each of its axles bears at rest.
struct Weights {
    float mass = 0;
    std::optional<float> front;  ///< A hitched trailer has no wheels there.
    float rear = 0;
};

/// Of a vehicle, and of its trailer if that is not null.
std::pair<Weights, Weights> weightsOf(const Body& lead, const Body* trailer);

/// A body as a chassis on axles, for the length of one frame.
class Car {
public:
    Car(const Body& body, const Pedals& pedals, const Weights& weights, Vec3 origin, Solver& solver);

    /// Applies a substep's gravity and springs, and gives the solver the tyres.
    void addTo(Solver& solver, float seconds);
    /// Whether every axle has a wheel on the ground.
    bool riding() const { return rear_.onGround() && (!front_ || front_->onGround()); }

    /// After the substep is solved.
    void move(float seconds);
    Body movedFrom(Body body) const;

    Chassis chassis;
    bool onAnother = false;  ///< It has lain on another vehicle in this frame.

private:
    Pedals pedals_;
    std::optional<Axle> front_;
    Axle rear_;
    Joint tyres_;
};

}  // namespace backlot
