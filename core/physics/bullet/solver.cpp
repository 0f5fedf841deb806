#include "core/physics/bullet/solver.h"

namespace backlot {
namespace {

constexpr float kAllowedOverlap = 0.01F;  // m; it keeps a resting touch from coming and going.
constexpr float kPartingSpeed = 1.5F;     // m/s at most, at which overlaps are eased apart
constexpr float kTolerance = 1e-4F;       // m/s; the solver stops when no row changes by more.

btVector3 levelWithCentre(const btRigidBody& body, const btVector3& point) {
    const btTransform& pose = body.getWorldTransform();
    const btVector3 up = pose.getBasis().getColumn(2);
    return point - up * up.dot(point - pose.getOrigin());
}

}  // namespace

void Joint::getInfo1(btConstraintInfo1* info) {
    info->m_numConstraintRows = count_;
    info->nub = 0;
}

void Joint::getInfo2(btConstraintInfo2* info) {
    for (int i = 0; i < count_; ++i) {
        const Row& row = rows_[i];
        const int at = i * info->rowskip;
        for (int axis = 0; axis < 3; ++axis) {
            info->m_J1linearAxis[at + axis] = row.linear[axis];
            info->m_J1angularAxis[at + axis] = row.angular[axis];
            info->m_J2linearAxis[at + axis] = -row.linear[axis];
            info->m_J2angularAxis[at + axis] = -row.otherAngular[axis];
        }
        info->m_constraintError[at] = row.speed;
        info->m_lowerLimit[at] = row.least;
        info->m_upperLimit[at] = row.most;
    }
}

Solver::Solver() {
    settings_.m_numIterations = 40;
    settings_.m_leastSquaresResidualThreshold = square(kTolerance);
    // There is nothing to start warm from, but only in that mode does Bullet report its impulses.
    settings_.m_solverMode = SOLVER_USE_2_FRICTION_DIRECTIONS | SOLVER_USE_WARMSTARTING;
    settings_.m_splitImpulsePenetrationThreshold = SIMD_INFINITY;  // No overlap ever becomes speed.
}

void Solver::begin(float seconds) {
    settings_.m_timeStep = seconds;
    bodies_.clear();
    joints_.clear();
    touches_.clear();
}

std::size_t Solver::add(const btRigidBody& body, const btRigidBody& other, const Touch& touch) {
    const float deepest = kPartingSpeed * settings_.m_timeStep / settings_.m_erp2;
    const float depth =
        touch.depth < 0 ? touch.depth : std::clamp(touch.depth - kAllowedOverlap, 0.0F, deepest);
    btPersistentManifold& manifold = touches_.emplace_back(&body, &other, 0, BT_LARGE_FLOAT, BT_LARGE_FLOAT);
    for (const btVector3& at : touch.points) {
        btManifoldPoint point(at, at, touch.normal, -depth);
        point.m_positionWorldOnA = touch.atCentreHeight ? levelWithCentre(body, at) : at;
        point.m_positionWorldOnB = touch.atCentreHeight ? levelWithCentre(other, at) : at;
        point.m_combinedFriction = touch.friction;
        manifold.addManifoldPoint(point);  // It keeps the four that span the most.
    }
    return touches_.size() - 1;
}

void Solver::solve() {
    std::vector<btPersistentManifold*> manifolds;
    manifolds.reserve(touches_.size());
    for (btPersistentManifold& touch : touches_) {
        manifolds.push_back(&touch);
    }
    settings_.m_splitImpulse = touches_.empty() ? 0 : 1;
    solver_.solveGroup(bodies_.data(), static_cast<int>(bodies_.size()), manifolds.data(),
                       static_cast<int>(manifolds.size()), joints_.data(), static_cast<int>(joints_.size()),
                       settings_, nullptr, nullptr);
}

}  // namespace backlot
