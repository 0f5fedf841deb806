#include "core/formats/osm/projection.h"

namespace backlot::osm {

Projection::Projection(std::span<const Vec2> degrees) {
    Bounds bounds;
    for (const Vec2 position : degrees) {
        const double first = degrees.front().x;
        bounds.add(Vec2(first + std::remainder(position.x - first, 360), position.y));
    }
    plane_.Reset(bounds.centre().y, bounds.centre().x);
}

Vec3 Projection::toLocal(Vec2 degrees) const {
    Vec3 local(0);
    plane_.Forward(degrees.y, degrees.x, 0, local.x, local.y, local.z);
    return local;
}

Vec2 Projection::toMetres(Vec2 degrees) const {
    return {toLocal(degrees)};
}

double Projection::rangeTo(Vec2 degrees) const {
    return glm::length(toLocal(degrees));
}

}  // namespace backlot::osm
