#pragma once

#include "core/physics/bullet/chassis.h"
#include "core/physics/bullet/pedals.h"
#include "core/physics/bullet/solver.h"

namespace backlot {

/// Two wheels, each a ray on a spring. Their tyres act as one, midway between them and at the height of the
/// hull's centre: so a vehicle follows bicycle geometry, and neither leans nor dives.
class Axle {
public:
    enum class End : std::uint8_t { Front, Rear };

    /// `load` is the kg that it bears at rest, to which its springs, engine and brakes are matched.
    Axle(const Body& body, End end, float load);

    /// Casts the wheels' rays, and works out their springs from how the chassis moves now.
    void feelGround(const Chassis& chassis, Solver& solver, float seconds);
    bool onGround() const { return wheels_[0].onGround || wheels_[1].onGround; }

    void addTyres(const Chassis& chassis, const Pedals& pedals, Joint& tyres, float seconds);
    void applySprings(Chassis& chassis) const;

    /// Turns the wheels and notes their grip, once the substep is solved.
    void roll(const Chassis& chassis, float seconds);
    void writeTo(Body& body) const;

private:
    struct Spring {
        btVector3 arm{0, 0, 0};      // From the hull's centre to the ground.
        btVector3 impulse{0, 0, 0};  // Along the ground's normal.
    };

    End end_;
    float load_;
    btVector3 leftWheel_;  // Where it meets the ground at rest, in the hull's axes.
    btVector3 pointing_;   // In the hull's axes.
    std::array<Wheel, 2> wheels_;
    std::array<Spring, 2> springs_;

    // Of the tyres in this substep.
    btVector3 along_{0, 0, 0};
    btVector3 across_{0, 0, 0};
    float bite_ = 0;   // The share of the pedals' demand that they can meet.
    float drift_ = 0;  // m/s across that is no slip
    bool locked_ = false;
};

}  // namespace backlot
