#pragma once

#include "core/physics/body.h"
#include "core/physics/bullet/level_tiles.h"

#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace backlot {

/// The hull of a body as a rigid box of Bullet's, for the length of one frame.
class Chassis {
public:
    /// With a mass of 0 it keeps its velocity, whatever strikes it.
    Chassis(const Body& body, float mass, Vec3 origin);

    btVector3 axis(int index) const { return rigid.getWorldTransform().getBasis().getColumn(index); }
    OrientedBox box() const { return {rigid.getWorldTransform(), half_}; }

    /// Makes sure that `facets` has all that the hull and its wheels can reach. It looks `seconds` ahead, so
    /// that once a frame is enough unless something strikes it.
    void lookAround(LevelTiles& tiles, float seconds);
    std::span<const Facet> facets() const { return facets_; }
    /// m/s; the fastest that it closes on any facet that it may reach in that time.
    float closingSpeed(float seconds) const;

    void move(float seconds);
    void writeTo(Body& body) const;

    EntityId id;
    btRigidBody rigid;

private:
    Vec3 origin_;
    btVector3 half_;
    btVector3 seenMin_{0, 0, 0};
    btVector3 seenMax_{0, 0, 0};
    std::vector<Facet> facets_;
};

}  // namespace backlot
