#include "core/physics/bullet/hitch.h"

namespace backlot {
namespace {

btVector3 pinAt(const Hull& hull, float along) {
    return {along, 0, kHitchHeight - kGroundClearance - hull.size.z / 2};
}

/// The speed that mends an error in radians soon, but never violently.
float mending(float error) {
    constexpr float kRate = 20;  // of the error, each second
    return std::clamp(-kRate * error, -1.0F, 1.0F);
}

}  // namespace

Hitch::Hitch(Chassis& tractor, const Hull& tractorHull, Chassis& trailer, const Hull& trailerHull)
    : tractor_(tractor), trailer_(trailer), towPoint_(pinAt(tractorHull, tractorHull.towPoint)),
      coupling_(pinAt(trailerHull, trailerHull.coupling)), joint_(tractor.rigid, trailer.rigid) {}

void Hitch::addTo(Solver& solver, bool riding, float seconds) {
    joint_.clear();
    addPin(riding);
    const btVector3 twist = tractor_.axis(1).cross(trailer_.axis(2));
    joint_.add(
        {.angular = twist, .otherAngular = twist, .speed = mending(tractor_.axis(1).dot(trailer_.axis(2)))});
    addFoldLimit(seconds);
    solver.add(joint_);
}

void Hitch::closeGap(float seconds) {
    constexpr float kFastest = 5;  // m/s; more than overlaps can part them.
    const btVector3 gap = limited(tractor_.rigid.getWorldTransform() * towPoint_ -
                                      trailer_.rigid.getWorldTransform() * coupling_,
                                  kFastest * seconds);
    const float tractorShare =
        trailer_.rigid.getMass() / (tractor_.rigid.getMass() + trailer_.rigid.getMass());
    tractor_.rigid.translate(gap * -tractorShare);
    trailer_.rigid.translate(gap * (1 - tractorShare));
}

/// On the road, the pin holds at its true height but pulls at the height of each hull's centre, as the tyres
/// do. Bullet's own joints pull where they hold, which would lean both hulls in every turn. In a tumble it
/// too pulls where it holds, since anything else would feed the tumble with energy.
void Hitch::addPin(bool riding) {
    const btVector3 tractorDrop = tractor_.axis(2) * (riding ? towPoint_.z() : 0);
    const btVector3 trailerDrop = trailer_.axis(2) * (riding ? coupling_.z() : 0);
    const btVector3 tilting = tractor_.rigid.getAngularVelocity().cross(tractorDrop) -
                              trailer_.rigid.getAngularVelocity().cross(trailerDrop);
    const btVector3 tractorArm = tractor_.rigid.getWorldTransform().getBasis() * towPoint_ - tractorDrop;
    const btVector3 trailerArm = trailer_.rigid.getWorldTransform().getBasis() * coupling_ - trailerDrop;
    for (int axis = 0; axis < 3; ++axis) {
        const btVector3 way = trailer_.axis(axis);
        joint_.add({way, tractorArm.cross(way), trailerArm.cross(way), -tilting.dot(way)});
    }
}

void Hitch::addFoldLimit(float seconds) {
    constexpr float kNear = 0.3F;  // radians
    const btVector3 ahead = tractor_.axis(0);
    const float fold = std::atan2(ahead.dot(trailer_.axis(1)), ahead.dot(trailer_.axis(0)));
    const float room = SIMD_HALF_PI - std::abs(fold);
    if (room < kNear) {
        const btVector3 unfolding = trailer_.axis(2) * -std::copysign(1.0F, fold);
        joint_.add({.angular = unfolding,
                    .otherAngular = unfolding,
                    .speed = room > 0 ? -room / seconds : mending(room),
                    .least = 0});
    }
}

}  // namespace backlot
