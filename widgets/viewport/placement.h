#pragma once

#include "core/physics/body.h"

namespace backlot::ui {

/// Takes points from a body's own axes to the world's.
struct Placement {
    Vec3 origin;
    Vec3 ahead;
    Vec3 left;
    Vec3 up;

    Vec3 direction(Vec3 local) const { return ahead * local.x + left * local.y + up * local.z; }
    Vec3 point(Vec3 local) const { return origin + direction(local); }

    Placement turnedAbout(Vec3 pivot, double degrees) const {
        const Vec2 turn = directionOf(degrees);
        Placement turned{Vec3(0), direction({turn, 0}), direction({leftOf(turn), 0}), up};
        turned.origin = point(pivot) - turned.direction(pivot);
        return turned;
    }
};

inline Placement uprightAt(Vec3 position, Vec2f forward, float slope) {
    const Vec3 ahead = glm::normalize(Vec3(forward, slope));
    const Vec3 left(leftOf(Vec2(forward)), 0);
    return {position, ahead, left, glm::cross(ahead, left)};
}

/// At the centre of its box.
inline Placement centreOf(const Body& body) {
    return {body.position, Vec3(body.axes[0]), Vec3(body.axes[1]), Vec3(body.axes[2])};
}

/// Where the surface is when it rests on its springs: the origin of a vehicle's model.
inline Placement footingOf(const Body& body) {
    Placement footing = centreOf(body);
    footing.origin -= footing.up * static_cast<double>(kGroundClearance + body.hull.size.z / 2);
    return footing;
}

}  // namespace backlot::ui
