#include "core/map/level/level_parts.h"
#include "core/map/level/strip.h"

#include <utility>

namespace backlot {
namespace {

constexpr double kGraze = 0.06;           // m by which a carriageway may lie on a pavement unnoticed
constexpr double kSmallestIsland = 0.25;  // m² of pavement

/// The middles of edges count too, since two strips may end flush with each other.
bool reachesDeepInto(const Shape& shape, const Shape& other) {
    const Bounds box = boundsOf(other.outline);
    const auto isDeep = [&](Vec2 point) {
        return box.contains(point) && contains(other.outline, point) &&
               distanceOutside(other.outline, point) < -kGraze;
    };
    Vec2 last = shape.outline.back();
    return std::ranges::any_of(shape.outline, [&](Vec2 corner) {
        return isDeep((std::exchange(last, corner) + corner) / 2.0) || isDeep(corner);
    });
}

bool straddles(Vec2 a, Vec2 b, Vec2 from, Vec2 to) {
    const double sideA = cross(to - from, a - from);
    const double sideB = cross(to - from, b - from);
    return sideA * sideB < 0 && std::min(std::abs(sideA), std::abs(sideB)) > kGraze * glm::distance(from, to);
}

/// More than abutting. Most pavements overlap nothing, and this is far cheaper than cutting them.
bool overlap(const Shape& a, const Shape& b) {
    if (!boundsOf(a.outline).overlaps(boundsOf(b.outline))) {
        return false;
    }
    Vec2 fromA = a.outline.back();
    for (const Vec2 toA : a.outline) {
        Vec2 fromB = b.outline.back();
        for (const Vec2 toB : b.outline) {
            if (straddles(fromA, toA, fromB, toB) && straddles(fromB, toB, fromA, toA)) {
                return true;
            }
            fromB = toB;
        }
        fromA = toA;
    }
    return reachesDeepInto(a, b) || reachesDeepInto(b, a);
}

/// No pavement lies on any carriageway of its own floor.
Region trimmed(const Shape& pavement, const Paving& paving, const PavingIndex& index) {
    Region cut;
    for (const Paving* other : index.near(boundsOf(pavement.outline))) {
        if (other->lowest < paving.highest + kSameDeck && paving.lowest < other->highest + kSameDeck) {
            std::ranges::copy_if(other->carriageway, std::back_inserter(cut),
                                 [&](const Shape& carriageway) { return overlap(pavement, carriageway); });
        }
    }
    Region rest = subtract({pavement}, cut);
    std::erase_if(rest, [&](const Shape& shape) { return !cut.empty() && areaOf(shape) < kSmallestIsland; });
    return rest;
}

/// A stretch of road has corners enough; a junction may hold a change of slope anywhere.
bool needsMoreCorners(const Paving& paving) {
    return !paving.isLevel() && paving.spines.size() > 1;
}

/// Cuts a region along every line of a square grid.
Region diced(const Region& region, int axis = 0) {
    const Bounds bounds = boundsOf(region);
    Region pieces;
    for (int line = 0; line * kSlopeStep < bounds.size()[axis] + kSlopeStep; ++line) {
        Bounds band = bounds.grown(1);
        band.min[axis] = (std::floor(bounds.min[axis] / kSlopeStep) + line) * kSlopeStep;
        band.max[axis] = band.min[axis] + kSlopeStep;
        const Region slice = intersect(region, {shapeOf(band)});
        std::ranges::move(axis == 0 ? diced(slice, 1) : slice, std::back_inserter(pieces));
    }
    return pieces;
}

void addTop(Level& level, const Region& region, const Paving& paving, Surface surface, double above) {
    for (const auto& [a, b, c] : triangulate(region)) {
        level.triangles.push_back(
            {{paving.lift(a, above), paving.lift(b, above), paving.lift(c, above)}, -1, surface});
    }
}

}  // namespace

void addSurfaces(Level& level, const Paving& paving, const PavingIndex& index) {
    const bool uneven = needsMoreCorners(paving);
    addTop(level, uneven ? diced(paving.carriageway) : paving.carriageway, paving, Surface::Road, 0);
    for (const Shape& pavement : paving.pavements) {
        const Region region =
            withShortEdges(trimmed(pavement, paving, index), uneven ? kSlopeStep : kInfinity);
        addTop(level, region, paving, Surface::Pavement, kKerbHeight);
        forEdges(region, [&](Vec2 a, Vec2 b) {
            const Vec3 from = paving.lift(a);
            const Vec3 to = paving.lift(b);
            // On a slope the road has other corners than the kerb, which goes deeper so that no gap shows.
            const Vec3 down(0, 0, paving.isLevel() ? 0 : kKerbHeight);
            addUpright(level, Surface::Kerb, from - down, to - down, from.z + kKerbHeight,
                       to.z + kKerbHeight);
        });
    }
}

}  // namespace backlot
