#pragma once

#include "core/base/maths.h"
#include "core/physics/body.h"

#include <LinearMath/btTransform.h>

namespace backlot {

inline btVector3 toBullet(Vec3f v) {
    return {v.x, v.y, v.z};
}

inline Vec3f fromBullet(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

inline btVector3 limited(const btVector3& vector, float most) {
    return vector.length2() > square(most) ? vector.normalized() * most : vector;
}

struct OrientedBox {
    btTransform pose;
    btVector3 half;

    /// Half of its extent along a unit vector.
    float reachAlong(const btVector3& axis) const { return (axis * pose.getBasis()).absolute().dot(half); }
};

}  // namespace backlot
