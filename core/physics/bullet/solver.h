#pragma once

#include "core/physics/bullet/touch.h"

#include <BulletCollision/NarrowPhaseCollision/btPersistentManifold.h>
#include <BulletDynamics/ConstraintSolver/btSequentialImpulseConstraintSolver.h>
#include <BulletDynamics/ConstraintSolver/btTypedConstraint.h>

namespace backlot {

/// Asks for one speed of a body relative to another, and may use an impulse between two limits to get it.
struct Row {
    btVector3 linear{0, 0, 0};   ///< The direction of the push on the first body.
    btVector3 angular{0, 0, 0};  ///< The moment of a unit of that push, on each.
    btVector3 otherAngular{0, 0, 0};
    float speed = 0;
    float least = -SIMD_INFINITY;  ///< N·s
    float most = SIMD_INFINITY;
};

/// A few rows between two bodies, as a constraint for Bullet.
class Joint final : public btTypedConstraint {
public:
    Joint(btRigidBody& body, btRigidBody& other) : btTypedConstraint(D6_CONSTRAINT_TYPE, body, other) {}

    void clear() { count_ = 0; }
    void add(const Row& row) { rows_.at(count_++) = row; }

    void getInfo1(btConstraintInfo1* info) override;
    void getInfo2(btConstraintInfo2* info) override;
    void setParam(int /*which*/, btScalar /*value*/, int /*axis*/) override {}
    btScalar getParam(int /*which*/, int /*axis*/) const override { return 0; }

private:
    std::array<Row, 5> rows_;
    int count_ = 0;
};

/// Has Bullet solve tyres, hitches and touches together, one substep at a time. Each starts cold.
class Solver {
public:
    Solver();

    /// What wheels and the level push against. Bullet's own fixed body is shared by the whole process, which
    /// writes to it.
    btRigidBody& ground() { return ground_; }

    void begin(float seconds);
    void add(btRigidBody& body) { bodies_.push_back(&body); }
    void add(Joint& joint) { joints_.push_back(&joint); }
    /// Returns a number for `solved`.
    std::size_t add(const btRigidBody& body, const btRigidBody& other, const Touch& touch);

    /// Changes the bodies' velocities, and eases overlaps apart without giving them any.
    void solve();
    /// Its "local" points are those of the touch.
    const btPersistentManifold& solved(std::size_t touch) const { return touches_[touch]; }

private:
    btRigidBody ground_{0, nullptr, nullptr};
    btSequentialImpulseConstraintSolver solver_;
    btContactSolverInfo settings_;
    std::vector<btCollisionObject*> bodies_;
    std::vector<btTypedConstraint*> joints_;
    std::vector<btPersistentManifold> touches_;
};

}  // namespace backlot
