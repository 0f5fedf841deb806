#include "core/base/polygon.h"

namespace backlot {

double signedArea(std::span<const Vec2> outline) {
    double twice = 0;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        twice += cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    return twice / 2;
}

bool contains(std::span<const Vec2> outline, Vec2 point) {
    bool inside = false;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i];
        const Vec2 b = outline[(i + 1) % outline.size()];
        if ((a.y > point.y) != (b.y > point.y) &&
            point.x < a.x + (point.y - a.y) * (b.x - a.x) / (b.y - a.y)) {
            inside = !inside;
        }
    }
    return inside;
}

Bounds boundsOf(std::span<const Vec2> points) {
    Bounds bounds;
    for (const Vec2 point : points) {
        bounds.add(point);
    }
    return bounds;
}

double distanceOutside(std::span<const Vec2> outline, Vec2 point) {
    double nearest = kInfinity;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        nearest = std::min(nearest, distanceToSegment(outline[i], outline[(i + 1) % outline.size()], point));
    }
    return contains(outline, point) ? -nearest : nearest;
}

}  // namespace backlot
