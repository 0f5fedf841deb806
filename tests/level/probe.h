#pragma once

#include "core/map/level/level.h"
#include "navmesh/box_grid.h"
#include "navmesh/plane.h"

namespace backlot::test {

/// Looks straight down through a level.
class Probe {
public:
    explicit Probe(Level built) : level(std::move(built)) {
        std::vector<nav::Box> boxes;
        boxes.reserve(level.triangles.size());
        for (const LevelTriangle& triangle : level.triangles) {
            const auto& [a, b, c] = triangle.corners;
            boxes.push_back(nav::side(a, b, c) > 1e-9 ? nav::boxAround(triangle.corners) : nav::kNoBox);
        }
        grid_ = nav::BoxGrid(std::move(boxes));
    }

    struct Hit {
        Surface surface;
        double z;
    };

    /// The first surface below a point. A road hides ground at its own height.
    std::optional<Hit> below(Vec3 point) const {
        std::optional<Hit> top;
        for (const std::uint32_t i : grid_.touching({point, point})) {
            const LevelTriangle& triangle = level.triangles[i];
            const Vec3 on = nav::nearestInPlan({triangle.corners}, point);
            const double z = on.z - (triangle.surface == Surface::Ground ? 0.006 : 0);
            if (glm::distance(Vec2(on), Vec2(point)) < 1e-6 && z <= point.z && (!top || z > top->z)) {
                top = {triangle.surface, z};
            }
        }
        return top;
    }

    Surface surfaceAt(double x, double y, double z = 100) const { return below({x, y, z}).value().surface; }

    /// The share of all lanes' middles that lie on a road at their own height, with nothing over it.
    double shareOfLanesOnRoad(const Map& map) const {
        double good = 0;
        double all = 0;
        for (const Lane& lane : map.lanes) {
            // In a large junction on a slope, turns that cross disagree on the height.
            const double tolerance = lane.isTurn() ? 0.5 : 0.1;
            for (int metre = 1; metre < static_cast<int>(lane.length); ++metre, ++all) {
                const Vec3 at = lane.pointAt(metre);
                const std::optional<Hit> hit = below(at + Vec3(0, 0, 1.5));
                good += hit && hit->surface == Surface::Road && std::abs(hit->z - at.z) < tolerance ? 1 : 0;
            }
        }
        return good / all;
    }

    Level level;

private:
    nav::BoxGrid grid_;
};

}  // namespace backlot::test
