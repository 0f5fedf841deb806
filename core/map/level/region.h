#pragma once

#include "core/base/polygon.h"

#include <array>

// Boolean operations, offsets and triangulation of plane figures. Any thread may call these.

namespace backlot {

/// One connected figure. In results, the outline runs anticlockwise and the holes clockwise.
struct Shape {
    Outline outline;
    std::vector<Outline> holes;
};

/// Shapes that do not overlap.
using Region = std::vector<Shape>;

inline Shape shapeOf(const Bounds& box) {
    return {{box.min, {box.max.x, box.min.y}, box.max, {box.min.x, box.max.y}}};
}

/// What an outline encloses, even if it crosses itself or repeats corners; empty if it has no area.
Region regionOf(const Outline& outline);

/// The shapes may overlap.
Region unite(std::span<const Shape> shapes);
/// The shapes of `cut` may overlap.
Region subtract(const Region& region, std::span<const Shape> cut);
Region intersect(const Region& a, const Region& b);

/// Grown with round corners, or shrunk if `distance` is negative.
Region offset(const Region& region, double distance);
/// Without the corners that lie within `tolerance` of a straight edge.
Region simplify(const Region& region, double tolerance);

/// Anticlockwise triangles that fill the region.
std::vector<std::array<Vec2, 3>> triangulate(const Region& region);

double areaOf(const Shape& shape);
double areaOf(const Region& region);
Bounds boundsOf(const Region& region);
bool contains(const Region& region, Vec2 point);

/// Calls `visit(from, to)` for each edge of each outline and hole. The region is on its left.
template <class Visit>
void forEdges(const Region& region, Visit visit) {
    const auto goRound = [&](const Outline& ring) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            visit(ring[i], ring[(i + 1) % ring.size()]);
        }
    };
    for (const Shape& shape : region) {
        goRound(shape.outline);
        std::ranges::for_each(shape.holes, goRound);
    }
}

}  // namespace backlot
