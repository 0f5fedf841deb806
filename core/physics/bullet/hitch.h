#pragma once

#include "core/physics/bullet/chassis.h"
#include "core/physics/bullet/solver.h"

namespace backlot {

/// A fifth wheel. The trailer pitches freely on it and folds up to a right angle, but cannot roll alone.
class Hitch {
public:
    Hitch(Chassis& tractor, const Hull& tractorHull, Chassis& trailer, const Hull& trailerHull);

    /// `riding` is whether both are on their wheels.
    void addTo(Solver& solver, bool riding, float seconds);
    /// Once both have moved, draws them together without giving them any speed.
    void closeGap(float seconds);

private:
    void addPin(bool riding);
    void addFoldLimit(float seconds);

    Chassis& tractor_;
    Chassis& trailer_;
    // In the axes of each.
    btVector3 towPoint_;
    btVector3 coupling_;
    Joint joint_;
};

}  // namespace backlot
