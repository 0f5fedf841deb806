#include "navmesh/query/locator.h"

#include "navmesh/plane.h"

#include <numbers>
#include <set>

namespace backlot::nav {
namespace {

double gapTo(const Spot& spot, Vec3 point) {
    return glm::distance(point, Vec3(spot.at, spot.z.value_or(point.z)));
}

/// Gives the tiles within the geometry in order of their distance from a point.
class TilesOutwards {
public:
    TilesOutwards(const TileStore& tiles, Vec2 centre) : tiles_(tiles), centre_(centre) {
        const Box& bounds = tiles.geometry().triangles.bounds();
        offer(tiles.keyAt(glm::clamp(centre, bounds.min, bounds.max)));
    }

    std::optional<TileKey> nextWithin(double reach) {
        if (waiting_.empty() || waiting_.begin()->first > reach) {
            return std::nullopt;
        }
        const auto [x, y] = waiting_.extract(waiting_.begin()).value().second;
        for (const TileKey beside : {TileKey{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
            offer(beside);
        }
        return TileKey{x, y};
    }

private:
    void offer(TileKey key) {
        if (tiles_.withinGeometry(key) && offered_.insert(key).second) {
            waiting_.emplace(gapToBox(tiles_.boxOf(key), centre_), key);
        }
    }

    const TileStore& tiles_;
    Vec2 centre_;
    std::set<TileKey> offered_;
    std::set<std::pair<double, TileKey>> waiting_;
};

}  // namespace

Vec3 PolygonRef::nearestTo(Vec2 point) const {
    Vec3 best = polygon().corners[0];
    for (const Triangle& triangle :
         std::span(tile->triangles).subspan(polygon().firstTriangle, polygon().triangleCount)) {
        const Vec3 candidate = nearestInPlan(triangle, point);
        if (glm::distance(Vec2(candidate), point) < glm::distance(Vec2(best), point)) {
            best = candidate;
        }
    }
    return best;
}

Locator::Locator(TileStore& tiles) : tiles_(tiles) {
    const TileGrid grid(tiles.settings());
    slack_ = ((grid.radius + 2) * std::numbers::sqrt2 + tiles.settings().edgeError) * grid.cellSize;
}

std::vector<Foothold> Locator::candidates(const Spot& spot, double reach, double beyond,
                                          const Filter& allowed) const {
    std::vector<Foothold> found;
    if (!std::isfinite(spot.at.x + spot.at.y + spot.z.value_or(0))) {
        return found;
    }
    TilesOutwards outwards(tiles_, spot.at);
    while (const std::optional<TileKey> key = outwards.nextWithin(reach)) {
        const Tile& tile = tiles_.get(*key);
        for (std::uint32_t i = 0; i < tile.polygons.size(); ++i) {
            const PolygonRef ref{&tile, i};
            const Box box = boxAround(std::span(ref.polygon().corners).first(ref.polygon().cornerCount));
            if (gapToBox(box, spot.at) <= reach && (!allowed || allowed(ref))) {
                found.push_back({ref, ref.nearestTo(spot.at)});
                reach = std::min(reach, gapTo(spot, found.back().point) + beyond);
            }
        }
    }
    const auto gap = [&](const Foothold& foothold) { return gapTo(spot, foothold.point); };
    std::erase_if(found, [&](const Foothold& foothold) { return gap(foothold) > reach; });
    std::ranges::stable_sort(found, {}, gap);
    return found;
}

std::optional<Foothold> Locator::choose(const std::vector<Foothold>& candidates, const Spot& spot) const {
    std::optional<Foothold> best;
    for (const Foothold& candidate : candidates) {
        if (!best || (!spot.z && candidate.point.z < best->point.z - tiles_.settings().agentHeight)) {
            best = candidate;
        }
    }
    return best;
}

std::optional<Foothold> Locator::nearest(const Spot& spot, double reach, const Filter& allowed) const {
    // A lower floor counts as under the spot even where the radius keeps the mesh a little aside.
    return choose(candidates(spot, reach, spot.z ? 0 : slack_, allowed), spot);
}

std::optional<Foothold> Locator::standing(const Spot& spot, const Filter& allowed) const {
    const double height = tiles_.settings().agentHeight;
    std::vector<Foothold> near = candidates(spot, spot.z ? slack_ + height : slack_, kNever, allowed);
    std::erase_if(near, [&](const Foothold& foothold) {
        const Vec3 point = foothold.point;
        return glm::distance(Vec2(point), spot.at) > slack_ ||
               std::abs(spot.z.value_or(point.z) - point.z) > height ||
               tiles_.geometry().solidOnWay({spot.at, point.z}, point);
    });
    return choose(near, spot);
}

}  // namespace backlot::nav
