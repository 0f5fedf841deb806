#include "navmesh/bake/bake.h"
#include "navmesh/plane.h"

namespace backlot::nav {
namespace {

/// The walkable triangles of a tile's input.
class Floors {
public:
    explicit Floors(const TileInput& input)
        : reach_(2 * input.settings.cellSize),
          drop_(input.settings.agentClimb + 2 * (input.settings.cellSize + input.settings.cellHeight)) {
        for (const Triangle& triangle : input.triangles) {
            if (isWalkable(triangle, input.settings)) {
                floors_.push_back({&triangle, grown(boxAround(triangle.corners), reach_)});
            }
        }
    }

    /// A corner on a kerb has the road's height in the road's polygon, and the pavement's in the other.
    double heightAt(Vec3 corner, Area area) const {
        double height = corner.z;
        double leastMisfit = kNever;
        for (const auto& [triangle, box] : floors_) {
            if (!touch(box, {corner, corner})) {
                continue;
            }
            const Vec3 point = nearestInPlan(*triangle, corner);
            const double aside = glm::distance(Vec2(point), Vec2(corner));
            const double below = std::abs(corner.z - point.z);
            const double misfit = aside + below / 2 + (triangle->area == area ? 0 : reach_);
            if (aside <= reach_ && below <= drop_ && misfit < leastMisfit) {
                leastMisfit = misfit;
                height = point.z;
            }
        }
        return height;
    }

private:
    struct Floor {
        const Triangle* triangle;
        Box box;
    };

    double reach_;
    double drop_;
    std::vector<Floor> floors_;
};

}  // namespace

void settle(Tile& tile, const TileInput& input) {
    const Floors floors(input);
    const auto place = [&](Vec3& corner, Area area) {
        // Crossings are painted on roads.
        corner.z = floors.heightAt(corner, area == Area::Crossing ? Area::Road : area);
        corner += Vec3(input.origin, 0);
    };
    for (Polygon& polygon : tile.polygons) {
        for (Vec3& corner : std::span(polygon.corners).first(polygon.cornerCount)) {
            place(corner, polygon.area);
        }
    }
    for (Triangle& triangle : tile.triangles) {
        for (Vec3& corner : triangle.corners) {
            place(corner, triangle.area);
        }
    }
}

}  // namespace backlot::nav
