#include "navmesh/query/islands.h"

#include "navmesh/plane.h"
#include "navmesh/query/graph.h"

#include <set>
#include <unordered_set>

namespace backlot::nav {
namespace {

struct Part {
    Island island;
    bool leadsOut = false;
    bool holdsMarked = false;
};

double areaOf(const Polygon& polygon) {
    double area = 0;
    for (std::size_t i = 2; i < polygon.cornerCount; ++i) {
        area += side(polygon.corners[0], polygon.corners[i - 1], polygon.corners[i]) / 2;
    }
    return area;
}

Vec3 middleOf(const Polygon& polygon) {
    Vec3 sum(0);
    for (const Vec3 corner : std::span(polygon.corners).first(polygon.cornerCount)) {
        sum += corner;
    }
    return sum / static_cast<double>(polygon.cornerCount);
}

class Survey {
public:
    Survey(TileStore& tiles, std::span<const TileKey> keys, const Polygon* marked)
        : graph_(tiles, options_), keys_(keys.begin(), keys.end()), marked_(marked) {
        for (const TileKey key : keys_) {
            const Tile& tile = tiles.get(key);
            for (std::uint32_t i = 0; i < tile.polygons.size(); ++i) {
                if (Cell& cell = graph_.cellOf({&tile, i}); seen_.insert(&cell).second) {
                    parts_.push_back(flood(cell));
                }
            }
        }
        std::ranges::stable_sort(parts_, std::greater(), [](const Part& part) { return part.island.area; });
        if (std::erase_if(parts_, [](const Part& part) { return part.leadsOut; }) == 0 && !parts_.empty()) {
            parts_.erase(parts_.begin());
        }
    }

    const std::vector<Part>& islands() const { return parts_; }

private:
    Part flood(Cell& first) {
        Part part;
        double largest = -1;
        for (std::vector<Cell*> waiting{&first}; !waiting.empty();) {
            Cell& cell = *waiting.back();
            waiting.pop_back();
            const Polygon& polygon = cell.ref.polygon();
            part.island.area += areaOf(polygon);
            part.holdsMarked = part.holdsMarked || &polygon == marked_;
            if (areaOf(polygon) > largest) {
                largest = areaOf(polygon);
                part.island.at = middleOf(polygon);
            }
            for (const Gate& gate : graph_.gatesOf(cell)) {
                if (!keys_.contains(gate.to->ref.tile->key)) {
                    part.leadsOut = true;
                } else if (seen_.insert(gate.to).second) {
                    waiting.push_back(gate.to);
                }
            }
        }
        return part;
    }

    PathOptions options_;
    Graph graph_;
    std::set<TileKey> keys_;
    const Polygon* marked_;
    std::unordered_set<const Cell*> seen_;
    std::vector<Part> parts_;
};

}  // namespace

std::vector<Island> findIslands(TileStore& tiles, std::span<const TileKey> keys) {
    const Survey survey(tiles, keys, nullptr);
    std::vector<Island> islands;
    std::ranges::transform(survey.islands(), std::back_inserter(islands), &Part::island);
    return islands;
}

std::optional<Island> islandUnder(TileStore& tiles, PolygonRef polygon) {
    constexpr std::int32_t kReach = 2;  // tiles each way
    std::vector<TileKey> keys;
    for (std::int32_t y = -kReach; y <= kReach; ++y) {
        for (std::int32_t x = -kReach; x <= kReach; ++x) {
            keys.push_back({polygon.tile->key.x + x, polygon.tile->key.y + y});
        }
    }
    const Survey survey(tiles, keys, &polygon.polygon());
    const auto found = std::ranges::find_if(survey.islands(), &Part::holdsMarked);
    return found == survey.islands().end() ? std::nullopt : std::optional(found->island);
}

}  // namespace backlot::nav
