#include "navmesh/query/diagnose.h"

#include "navmesh/bake/bake.h"
#include "navmesh/plane.h"
#include "navmesh/query/islands.h"

#include <numbers>

// The voxels say which stage dropped a spot. The numbers come from the true geometry, where it has them.

namespace backlot::nav {
namespace {

using Segment = std::array<Vec2, 2>;

/// Where a triangle passes through a level plane.
std::optional<Segment> cutAt(const Triangle& triangle, double z) {
    std::vector<Vec2> ends;
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 a = triangle.corners[i];
        const Vec3 b = triangle.corners[(i + 1) % 3];
        if ((a.z < z) != (b.z < z)) {
            ends.emplace_back(glm::mix(a, b, (z - a.z) / (b.z - a.z)));
        }
    }
    return ends.size() == 2 ? std::optional(Segment{ends[0], ends[1]}) : std::nullopt;
}

double slopeOf(const Triangle& triangle) {
    const auto& [a, b, c] = triangle.corners;
    const Vec3 normal = glm::cross(b - a, c - a);
    return std::atan2(glm::length(Vec2(normal)), normal.z) * 180 / std::numbers::pi;
}

class Examiner {
public:
    Examiner(TileStore& tiles, const Spot& spot)
        : tiles_(tiles), settings_(tiles.settings()), grid_(settings_), spot_(spot),
          stages_(recordStages(gatherInput(tiles.geometry(), settings_, tiles.keyAt(spot.at)))) {}

    Diagnosis run() {
        const Voxel* voxel = chosenVoxel();
        const std::optional<double> floor = floorNear(voxel ? voxel->at.z : spot_.z.value_or(0));
        at_ = {spot_.at, floor.value_or(voxel ? voxel->at.z : 0)};
        if (tiles_.geometry().solidOnWay(at_, spot_.at) || isUnderSolid()) {
            return {Verdict::Blocked, at_};
        }
        if (const std::optional<Foothold> foothold = footholdHere()) {
            const std::optional<Island> island = islandUnder(tiles_, foothold->on);
            return {island ? Verdict::CutOff : Verdict::Walkable, foothold->point, island ? island->area : 0,
                    0, foothold->on.polygon().area};
        }
        if (floor && slope_ > settings_.agentSlope) {
            return {Verdict::TooSteep, at_, slope_, settings_.agentSlope};
        }
        bool isCovered = false;
        forSurfacesOverSpot([&](const Triangle&, double) { isCovered = true; });
        if (isCovered && !floor) {
            return {Verdict::FacesDown, at_};
        }
        return voxel ? ofVoxel(*voxel) : Diagnosis{Verdict::NoSurface, at_};
    }

private:
    Diagnosis ofVoxel(const Voxel& voxel) const {
        switch (voxel.fate) {
        case Fate::LowCeiling:
            return {Verdict::TooLow, at_, headroom().value_or(voxel.headroom), settings_.agentHeight};
        case Fate::SmallRegion:
            return {Verdict::SmallRegion, at_, areaOfRegion(voxel), settings_.smallestRegion};
        default:
            break;
        }
        // Recast's ledge filter runs first, and also drops what has no room above it.
        if (const auto room = headroom(); room && *room < settings_.agentHeight) {
            return {Verdict::TooLow, at_, *room, settings_.agentHeight};
        }
        if (const std::optional<Diagnosis> squeezed = ofWalls()) {
            return *squeezed;
        }
        if (voxel.fate == Fate::Blocked) {
            return {Verdict::Blocked, at_};
        }
        return {Verdict::NearEdge, at_, gapToUnwalkable(voxel), margin()};
    }

    double margin() const { return (grid_.radius + 1) * grid_.cellSize; }

    /// The nearest to the spot's height; or the lowest, unless that is only the ground beneath something.
    const Voxel* chosenVoxel() const {
        const Voxel* best = nullptr;
        for (const Voxel& voxel : stages_.voxels) {
            const Vec2 offset = glm::abs(Vec2(voxel.at) - spot_.at);
            if (std::max(offset.x, offset.y) > grid_.cellSize / 2 + 1e-9) {
                continue;
            }
            const bool nearer =
                best && spot_.z && std::abs(voxel.at.z - *spot_.z) < std::abs(best->at.z - *spot_.z);
            const bool buried = best && !spot_.z && best->headroom < settings_.agentClimb;
            best = !best || nearer || buried ? &voxel : best;
        }
        return best;
    }

    template <class Visit>
    void forSurfacesOverSpot(Visit visit) const {
        const GeometryIndex& index = tiles_.geometry();
        for (const std::uint32_t i : index.triangles.touching({spot_.at, spot_.at})) {
            const Triangle& triangle = index.geometry.triangles[i];
            const auto& [a, b, c] = triangle.corners;
            if (const Vec3 point = nearestInPlan(triangle, spot_.at);
                std::abs(side(a, b, c)) > 1e-9 && glm::distance(Vec2(point), spot_.at) < 1e-6) {
                visit(triangle, point.z);
            }
        }
    }

    /// The height of the nearest surface that faces up. It also notes the slope of that one.
    std::optional<double> floorNear(double z) {
        std::optional<double> best;
        forSurfacesOverSpot([&](const Triangle& triangle, double height) {
            if (slopeOf(triangle) < 90 && (!best || std::abs(height - z) < std::abs(*best - z))) {
                best = height;
                slope_ = slopeOf(triangle);
            }
        });
        return best;
    }

    std::optional<double> headroom() const {
        std::optional<double> least;
        forSurfacesOverSpot([&](const Triangle&, double height) {
            if (height > at_.z + settings_.agentClimb) {
                least = std::min(least.value_or(kNever), height - at_.z);
            }
        });
        return least;
    }

    bool isUnderSolid() const {
        return tiles_.geometry().solidOnWay(at_ + Vec3(0, 0, settings_.agentHeight / 2), spot_.at);
    }

    std::optional<Foothold> footholdHere() const {
        const std::optional<Foothold> found =
            Locator(tiles_).nearest({spot_.at, at_.z}, settings_.agentClimb + 0.3);
        return found && glm::distance(Vec2(found->point), spot_.at) < 1e-3 ? found : std::nullopt;
    }

    /// What stands in the way just above a step's height.
    std::vector<Segment> wallsWithin(double reach) const {
        const GeometryIndex& index = tiles_.geometry();
        const Box box = grown({spot_.at, spot_.at}, reach);
        const double z = at_.z + settings_.agentClimb + settings_.cellHeight;
        std::vector<Segment> walls;
        for (const std::uint32_t i : index.triangles.touching(box)) {
            const Triangle& triangle = index.geometry.triangles[i];
            if (const auto cut = isWalkable(triangle, settings_) ? std::nullopt : cutAt(triangle, z)) {
                walls.push_back(*cut);
            }
        }
        for (const std::uint32_t i : index.volumes.touching(box)) {
            const Volume& volume = index.geometry.volumes[i];
            const bool inTheWay = volume.area == Area::Blocked && volume.top > at_.z &&
                                  volume.bottom < at_.z + settings_.agentHeight;
            for (std::size_t k = 0; inTheWay && k < volume.outline.size(); ++k) {
                walls.push_back({volume.outline[k], volume.outline[(k + 1) % volume.outline.size()]});
            }
        }
        return walls;
    }

    /// An opening lies between the nearest wall and the nearest on the other side.
    std::optional<Diagnosis> ofWalls() const {
        const double needed = 2 * margin() + grid_.cellSize;
        std::vector<Vec2> points;
        for (const auto& [a, b] : wallsWithin(needed)) {
            points.push_back(glm::mix(a, b, shareNearest(a, b, spot_.at)) - spot_.at);
        }
        std::ranges::sort(points, {}, [](Vec2 point) { return glm::length(point); });
        if (points.empty() || glm::length(points[0]) > margin() + settings_.edgeError * grid_.cellSize) {
            return std::nullopt;
        }
        const auto facing = std::ranges::find_if(points, [&](Vec2 point) {
            return glm::dot(point, points[0]) < -0.3 * glm::length(point) * glm::length(points[0]);
        });
        const double opening = facing == points.end() ? kNever : glm::distance(*facing, points[0]);
        if (opening < 2 * settings_.agentRadius) {
            return Diagnosis{Verdict::TooNarrow, at_, opening, 2 * settings_.agentRadius};
        }
        if (opening < needed) {
            return Diagnosis{Verdict::TooCoarse, at_, opening, needed};
        }
        return Diagnosis{Verdict::NearWall, at_, glm::length(points[0]), margin()};
    }

    double gapToUnwalkable(const Voxel& from) const {
        double gap = margin();
        for (const Voxel& voxel : stages_.voxels) {
            if (voxel.fate < Fate::Eroded && std::abs(voxel.at.z - from.at.z) < settings_.agentHeight) {
                gap = std::min(gap, glm::distance(Vec2(voxel.at), spot_.at));
            }
        }
        return gap;
    }

    double areaOfRegion(const Voxel& seed) const {
        std::vector<Vec3> others;
        for (const Voxel& voxel : stages_.voxels) {
            if (voxel.fate == Fate::SmallRegion && &voxel != &seed) {
                others.push_back(voxel.at);
            }
        }
        std::vector<Vec3> region{seed.at};
        for (std::size_t i = 0; i < region.size(); ++i) {
            const auto joined = std::ranges::partition(others, [&](Vec3 other) {
                return glm::distance(Vec2(other), Vec2(region[i])) > 1.1 * grid_.cellSize ||
                       std::abs(other.z - region[i].z) > settings_.agentClimb;
            });
            region.insert(region.end(), joined.begin(), joined.end());
            others.erase(joined.begin(), joined.end());
        }
        return static_cast<double>(region.size()) * grid_.cellSize * grid_.cellSize;
    }

    TileStore& tiles_;
    const Settings& settings_;
    TileGrid grid_;
    Spot spot_;
    Stages stages_;
    Vec3 at_{0};
    double slope_ = 0;  ///< Degrees.
};

}  // namespace

Diagnosis diagnose(TileStore& tiles, const Spot& spot) {
    return Examiner(tiles, spot).run();
}

}  // namespace backlot::nav
