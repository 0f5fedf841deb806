#include "core/physics/bullet/touch.h"

#include <BulletCollision/CollisionDispatch/btBoxBoxDetector.h>
#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/NarrowPhaseCollision/btPolyhedralContactClipping.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <LinearMath/btAabbUtil2.h>

namespace backlot {
namespace {

// Coefficients of friction of bodywork.
constexpr float kOnFloor = 0.6F;
constexpr float kOnWallOrHull = 0.2F;

class FloorRay final : public btTriangleRaycastCallback {
public:
    FloorRay(const btVector3& from, const btVector3& to)
        : btTriangleRaycastCallback(from, to, kF_FilterBackfaces) {}

    btScalar reportHit(const btVector3& normal, btScalar fraction, int /*part*/, int /*triangle*/) override {
        hit = {fraction, normal};
        return fraction;
    }

    std::optional<FloorHit> hit;
};

class TouchCollector final : public btDiscreteCollisionDetectorInterface::Result {
public:
    void setShapeIdentifiersA(int /*part*/, int /*index*/) override {}
    void setShapeIdentifiersB(int /*part*/, int /*index*/) override {}
    void addContactPoint(const btVector3& normal, const btVector3& point, btScalar distance) override {
        touch.normal = normal;
        touch.points.push_back(point);
        touch.depth = std::max(touch.depth, -distance);
    }

    Touch touch{.friction = kOnWallOrHull};
};

/// The part of a facet that lies inside a hull, in the hull's own axes.
std::vector<btVector3> partInside(const OrientedBox& hull, const Facet& facet) {
    std::array<btVector3, 3> corners;
    std::ranges::transform(facet.corners, corners.begin(),
                           [&](const btVector3& corner) { return hull.pose.invXform(corner); });
    if (!TestTriangleAgainstAabb2(corners.data(), -hull.half, hull.half)) {
        return {};
    }
    btVertexArray polygon;
    btVertexArray halfCut;
    for (const btVector3& corner : corners) {
        polygon.push_back(corner);
    }
    for (int axis = 0; axis < 3; ++axis) {
        const btVector3& outward = btMatrix3x3::getIdentity()[axis];
        halfCut.resize(0);
        btPolyhedralContactClipping::clipFace(polygon, halfCut, outward, -hull.half[axis]);
        polygon.resize(0);
        btPolyhedralContactClipping::clipFace(halfCut, polygon, -outward, -hull.half[axis]);
    }
    return polygon.size() == 0 ? std::vector<btVector3>()
                               : std::vector(&polygon[0], &polygon[0] + polygon.size());
}

/// Whether a wall only cuts into the skin of a side that it stands square to. The party walls of a terrace
/// do so when a hull scrapes along its front, and would stop it dead.
bool onlyGrazes(const OrientedBox& hull, const Facet& facet, std::span<const btVector3> inside) {
    constexpr float kSkin = 0.15F;   // m
    constexpr float kSquare = 0.3F;  // A cosine.
    const btVector3 facing = facet.normal * hull.pose.getBasis();
    for (int axis = 0; axis < 3; ++axis) {
        const float side = std::copysign(1.0F, inside.front()[axis]);
        const auto inSkin = [&](const btVector3& point) {
            return side * point[axis] > hull.half[axis] - kSkin;
        };
        if (std::abs(facing[axis]) < kSquare && std::ranges::all_of(inside, inSkin)) {
            return true;
        }
    }
    return false;
}

/// A facet pushes along its own normal, so the seams of a wall catch nothing. Only where a side of the hull
/// is a much shorter way out, as against the corner of a building, does that side give the direction.
Touch touchOf(const OrientedBox& hull, const Facet& facet, std::vector<btVector3> inside) {
    constexpr float kMuchShorter = 0.15F;  // m
    // Cosines.
    constexpr float kLeastFacing = 0.05F;
    constexpr float kFlush = 0.9F;
    Touch touch{facet.normal, std::move(inside),
                hull.reachAlong(facet.normal) - facet.heightOf(hull.pose.getOrigin()),
                facet.isFloor() ? kOnFloor : kOnWallOrHull};
    const btVector3 facing = facet.normal * hull.pose.getBasis();
    float toBeat = touch.depth - kMuchShorter;
    for (int axis = 0; axis < 3; ++axis) {
        const float sign = std::copysign(1.0F, facing[axis]);
        float depth = 0;
        for (const btVector3& point : touch.points) {
            depth = std::max(depth, hull.half[axis] + sign * point[axis]);
        }
        // A wall that cuts right across the hull may go on for ever that way.
        const bool leadsOut = std::abs(facing[axis]) > kLeastFacing && depth < 1.99F * hull.half[axis];
        if (leadsOut && depth < toBeat) {
            toBeat = touch.depth = depth;
            touch.normal = hull.pose.getBasis().getColumn(axis) * sign;
        } else if (std::abs(facing[axis]) > kFlush) {
            // The hull's deepest corner may lie beyond the facet, as when it hangs over a kerb.
            touch.depth = std::min(touch.depth, depth);
        }
    }
    for (btVector3& point : touch.points) {
        point = hull.pose * point;
    }
    return touch;
}

bool isSideways(const Touch& touch) {
    return std::abs(touch.normal.z()) < 0.7F;
}

Touch touchBoxes(const OrientedBox& a, const OrientedBox& b) {
    const btBoxShape shapeA(a.half);
    const btBoxShape shapeB(b.half);
    btDiscreteCollisionDetectorInterface::ClosestPointInput input;
    input.m_transformA = a.pose;
    input.m_transformB = b.pose;
    TouchCollector collector;
    btBoxBoxDetector(&shapeA, &shapeB).getClosestPoints(input, collector, nullptr);
    return std::move(collector.touch);
}

}  // namespace

std::optional<FloorHit> castAtFloors(std::span<const Facet> facets, const btVector3& from,
                                     const btVector3& to) {
    btVector3 min = from;
    btVector3 max = from;
    min.setMin(to);
    max.setMax(to);
    FloorRay ray(from, to);
    for (const Facet& facet : facets) {
        if (facet.isFloor() && TestAabbAgainstAabb2(min, max, facet.min, facet.max)) {
            std::array<btVector3, 3> corners = facet.corners;
            ray.processTriangle(corners.data(), 0, 0);
        }
    }
    return ray.hit;
}

std::vector<Touch> touchLevel(const OrientedBox& hull, std::span<const Facet> facets, bool riding) {
    std::vector<Touch> touches;
    // A facet that has the hull's centre behind it is the far side of something, and does not push. But a
    // hull that is inside a building and touches nothing else needs a way out.
    std::optional<Touch> wayOut;
    for (const Facet& facet : facets) {
        if (riding && facet.isFloor()) {
            continue;
        }
        const float height = facet.heightOf(hull.pose.getOrigin());
        if ((height < 0 && !facet.ofBuilding) || std::abs(height) >= hull.reachAlong(facet.normal)) {
            continue;
        }
        std::vector<btVector3> inside = partInside(hull, facet);
        if (inside.empty() || (!facet.isFloor() && onlyGrazes(hull, facet, inside))) {
            continue;
        }
        Touch touch = touchOf(hull, facet, std::move(inside));
        touch.atCentreHeight = riding && isSideways(touch);
        if (height >= 0) {
            touches.push_back(std::move(touch));
        } else if (!wayOut || touch.depth < wayOut->depth) {
            wayOut = std::move(touch);
        }
    }
    if (touches.empty() && wayOut) {
        touches.push_back(std::move(*wayOut));
    }
    return touches;
}

std::optional<Touch> touchHulls(const OrientedBox& hull, const OrientedBox& other, bool bothRiding) {
    if (hull.pose.getOrigin().distance(other.pose.getOrigin()) > hull.half.length() + other.half.length()) {
        return std::nullopt;
    }
    Touch touch = touchBoxes(hull, other);
    if (!touch.points.empty() && bothRiding && !isSideways(touch)) {
        const btVector3 taller(0, 0, hull.half.x() + other.half.x());
        touch = touchBoxes({hull.pose, hull.half + taller}, {other.pose, other.half + taller});
        for (btVector3& point : touch.points) {
            point.setZ(std::min(hull.pose.getOrigin().z(), other.pose.getOrigin().z()));
        }
    }
    touch.atCentreHeight = bothRiding;
    return touch.points.empty() ? std::nullopt : std::optional(std::move(touch));
}

}  // namespace backlot
