#include "core/map/level/region.h"

#include "core/map/level/geos.h"

namespace backlot {
namespace {

using Triangles = std::vector<std::array<Vec2, 3>>;

constexpr int kStepsInQuarterCircle = 6;
constexpr int kMostHalvings = 10;

/// Whether it turns left at each corner, and goes round once. Such outlines need no library.
bool isConvex(const Outline& outline) {
    int reversals = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 in = outline[i] - outline[(i + outline.size() - 1) % outline.size()];
        const Vec2 out = outline[(i + 1) % outline.size()] - outline[i];
        const double turn = cross(in, out);
        if (!std::isfinite(turn) || turn < 1e-9) {
            return false;
        }
        reversals += static_cast<int>((in.x > 0) != (out.x > 0));
    }
    return reversals == 2;
}

Geos::Geometry unionOf(const Geos& geos, std::span<const Shape> shapes) {
    if (shapes.size() > 1) {
        if (Geos::Geometry united = geos.make(GEOSUnaryUnion_r, geos.write(shapes))) {
            return united;
        }
    }
    return geos.repaired(geos.write(shapes));
}

template <class Operation>
Region overlay(Operation operation, std::span<const Shape> a, std::span<const Shape> b) {
    const Geos geos;
    const Geos::Geometry other = unionOf(geos, b);
    if (!other) {
        return {a.begin(), a.end()};
    }
    if (const Geos::Geometry result = geos.make(operation, geos.write(a), other.get())) {
        return geos.read(result);
    }
    return geos.read(geos.make(operation, geos.repaired(geos.write(a)), other.get()));
}

/// Rungs from the first corners across to the last: right for strips and convex outlines, which are most.
bool addLadder(const Outline& outline, Triangles& triangles) {
    const std::size_t before = triangles.size();
    for (std::size_t right = 0, left = outline.size() - 1; right + 1 < left;) {
        const std::size_t next = (triangles.size() - before) % 2 == 0 ? right + 1 : left - 1;
        triangles.push_back({outline[left], outline[right], outline[next]});
        if (cross(outline[right] - outline[left], outline[next] - outline[left]) < 1e-9) {
            triangles.resize(before);
            return false;
        }
        (next == right + 1 ? right : left) = next;
    }
    return true;
}

void addTriangles(const Shape& shape, int halvings, Triangles& triangles) {
    const Outline& outline = shape.outline;
    if (outline.size() < 3 || (shape.holes.empty() && addLadder(outline, triangles))) {
        return;
    }
    const Geos geos;
    const Region pieces =
        geos.read(geos.make(GEOSConstrainedDelaunayTriangulation_r, geos.write({&shape, 1})));
    if (std::abs(areaOf(pieces) - areaOf(shape)) < 1e-3) {
        for (const Shape& piece : pieces) {
            triangles.push_back({piece.outline[0], piece.outline[1], piece.outline[2]});
        }
    } else if (halvings < kMostHalvings) {
        // GEOS fails on some arrangements of holes, which a cut opens.
        const Bounds box = boundsOf(outline).grown(1);
        Vec2 cut = box.max;
        cut[halvings % 2] = box.centre()[halvings % 2];
        const Region half{shapeOf({box.min, cut})};
        for (const Region& side : {intersect({shape}, half), subtract({shape}, half)}) {
            for (const Shape& part : side) {
                addTriangles(part, halvings + 1, triangles);
            }
        }
    }
}

}  // namespace

Region regionOf(const Outline& outline) {
    Shape shape{outline};
    if (signedArea(outline) < 0) {
        std::ranges::reverse(shape.outline);
    }
    return isConvex(shape.outline) ? Region{shape} : unite({&shape, 1});
}

Region unite(std::span<const Shape> shapes) {
    const Geos geos;
    return geos.read(unionOf(geos, shapes));
}

Region subtract(const Region& region, std::span<const Shape> cut) {
    return cut.empty() || region.empty() ? region : overlay(GEOSDifference_r, region, cut);
}

Region intersect(const Region& a, const Region& b) {
    return overlay(GEOSIntersection_r, a, b);
}

Region offset(const Region& region, double distance) {
    const Geos geos;
    const Geos::Geometry result =
        geos.make(GEOSBuffer_r, geos.write(region), distance, kStepsInQuarterCircle);
    return result ? geos.read(result) : region;
}

Region simplify(const Region& region, double tolerance) {
    const Geos geos;
    const Geos::Geometry result = geos.make(GEOSSimplify_r, geos.write(region), tolerance);
    return result ? geos.read(result) : region;
}

Triangles triangulate(const Region& region) {
    Triangles triangles;
    for (const Shape& shape : region) {
        addTriangles(shape, 0, triangles);
    }
    return triangles;
}

double areaOf(const Shape& shape) {
    double area = std::abs(signedArea(shape.outline));
    for (const Outline& hole : shape.holes) {
        area -= std::abs(signedArea(hole));
    }
    return area;
}

double areaOf(const Region& region) {
    double area = 0;
    for (const Shape& shape : region) {
        area += areaOf(shape);
    }
    return area;
}

Bounds boundsOf(const Region& region) {
    Bounds bounds;
    for (const Shape& shape : region) {
        bounds.add(boundsOf(shape.outline));
    }
    return bounds;
}

bool contains(const Region& region, Vec2 point) {
    return std::ranges::any_of(region, [&](const Shape& shape) {
        return contains(shape.outline, point) &&
               std::ranges::none_of(shape.holes, [&](const Outline& hole) { return contains(hole, point); });
    });
}

}  // namespace backlot
