#include "core/physics/bullet/chassis.h"

#include <LinearMath/btAabbUtil2.h>

namespace backlot {
namespace {

// With no drag, only these bound an endless fall or an endless straight.
constexpr float kTopSpeed = 150;  // m/s
constexpr float kTopSpin = 12;    // radians a second

btRigidBody::btRigidBodyConstructionInfo rigidOf(const Body& body, float mass, Vec3 origin) {
    const Vec3f squared = body.hull.size * body.hull.size;
    const Vec3f inertia = (squared.x + squared.y + squared.z - squared) * (mass / 12);
    btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, nullptr, toBullet(inertia));
    const btMatrix3x3 rows(toBullet(body.axes[0]), toBullet(body.axes[1]), toBullet(body.axes[2]));
    info.m_startWorldTransform = btTransform(rows.transpose(), toBullet(body.position - origin));
    return info;
}

}  // namespace

Chassis::Chassis(const Body& body, float mass, Vec3 origin)
    : id(body.id), rigid(rigidOf(body, mass, origin)), origin_(origin),
      half_(toBullet(body.hull.size / 2.0F)) {
    rigid.setLinearVelocity(toBullet(body.velocity));
    rigid.setAngularVelocity(toBullet(body.spin));
    rigid.setFlags(0);  // No gyroscopic force, which costs much and shows only in a tumble.
    if (mass == 0) {
        rigid.setCollisionFlags(btCollisionObject::CF_KINEMATIC_OBJECT);
    }
}

void Chassis::lookAround(LevelTiles& tiles, float seconds) {
    constexpr float kWheelReach = 0.5F;  // m below the hull
    constexpr float kSlack = 0.15F;      // m
    btVector3 min;
    btVector3 max;
    btTransformAabb(half_ + btVector3(0, 0, kWheelReach), 0, rigid.getWorldTransform(), min, max);
    const auto ordered = [](const btVector3& a, const btVector3& b) {
        return a.x() <= b.x() && a.y() <= b.y() && a.z() <= b.z();
    };
    if (ordered(seenMin_, min) && ordered(max, seenMax_)) {
        return;
    }
    const btVector3 travel = rigid.getLinearVelocity() * seconds;
    const btVector3 slack(kSlack, kSlack, kSlack);
    min.setMin(min + travel);
    max.setMax(max + travel);
    seenMin_ = min - slack;
    seenMax_ = max + slack;
    tiles.gather(origin_, seenMin_, seenMax_, facets_);
}

float Chassis::closingSpeed(float seconds) const {
    const OrientedBox hull = box();
    float fastest = 0;
    for (const Facet& facet : facets_) {
        const float speed = -facet.normal.dot(rigid.getLinearVelocity());
        const float height = facet.heightOf(hull.pose.getOrigin());
        if (speed > fastest && height > 0 && height < hull.reachAlong(facet.normal) + speed * seconds) {
            fastest = speed;
        }
    }
    return fastest;
}

void Chassis::move(float seconds) {
    rigid.setLinearVelocity(limited(rigid.getLinearVelocity(), kTopSpeed));
    rigid.setAngularVelocity(limited(rigid.getAngularVelocity(), kTopSpin));
    btTransform next;
    rigid.predictIntegratedTransform(seconds, next);
    rigid.proceedToTransform(next);
}

void Chassis::writeTo(Body& body) const {
    body.position = origin_ + Vec3(fromBullet(rigid.getWorldTransform().getOrigin()));
    body.axes = {fromBullet(axis(0)), fromBullet(axis(1)), fromBullet(axis(2))};
    body.velocity = fromBullet(rigid.getLinearVelocity());
    body.spin = fromBullet(rigid.getAngularVelocity());
}

}  // namespace backlot
