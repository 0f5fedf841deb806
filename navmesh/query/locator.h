#pragma once

#include "navmesh/bake/tile_store.h"

namespace backlot::nav {

/// One polygon of a navmesh.
struct PolygonRef {
    const Tile* tile = nullptr;
    std::uint32_t index = 0;

    const Polygon& polygon() const { return tile->polygons[index]; }
    /// The point of its surface that is nearest in plan.
    Vec3 nearestTo(Vec2 point) const;

    bool operator==(const PolygonRef&) const = default;
};

/// A point on the navmesh.
struct Foothold {
    PolygonRef on;
    Vec3 point{0};
};

/// Finds points on the navmesh.
class Locator {
public:
    using Filter = std::function<bool(PolygonRef)>;

    explicit Locator(TileStore& tiles);

    /// The nearest point within `reach` metres, among the polygons that `allowed` passes.
    std::optional<Foothold> nearest(const Spot& spot, double reach, const Filter& allowed = {}) const;

    /// Where an agent stands that is told to stand on a spot: there, or as near as its radius lets it be.
    std::optional<Foothold> standing(const Spot& spot, const Filter& allowed = {}) const;

private:
    /// Every polygon's nearest point, out to `beyond` metres further than the nearest of all; nearest first.
    std::vector<Foothold> candidates(const Spot& spot, double reach, double beyond,
                                     const Filter& allowed) const;
    std::optional<Foothold> choose(const std::vector<Foothold>& candidates, const Spot& spot) const;

    TileStore& tiles_;
    double slack_;  ///< m; the widest that the strip between a wall and the mesh can be, in a corner
};

}  // namespace backlot::nav
