#include "navmesh/query/find_path.h"

#include "navmesh/plane.h"
#include "navmesh/query/search.h"
#include "navmesh/query/taut_line.h"

namespace backlot::nav {
namespace {

/// The flood is the slower of the two, since it pays off only when the goal is shut in.
constexpr int kSearchStepsPerFloodStep = 48;

/// Spreads from the goal while the search runs. A goal in a closed yard is found out when the yard is full,
/// and not only after the search has baked the whole map.
class Flood {
public:
    Flood(Graph& graph, Cell& goal) : graph_(graph), cells_{&goal}, seen_{&goal} {}

    /// True once it has filled an island that the search is not on.
    bool spread(const Search& search) {
        met_ = met_ || search.hasReached(*cells_[next_]);
        if (met_) {
            return false;
        }
        for (const Gate& gate : graph_.gatesOf(*cells_[next_])) {
            if (seen_.insert(gate.to).second) {
                cells_.push_back(gate.to);
            }
        }
        return ++next_ == cells_.size();
    }

    const std::vector<Cell*>& cells() const { return cells_; }

private:
    Graph& graph_;
    std::vector<Cell*> cells_;
    std::unordered_set<const Cell*> seen_;
    std::size_t next_ = 0;
    bool met_ = false;
};

class PathFinder {
public:
    PathFinder(TileStore& tiles, const PathOptions& options) : graph_(tiles, options), locator_(tiles) {}

    Path find(const Spot& from, const Spot& to) {
        const Locator::Filter hopeful = [&](PolygonRef ref) { return isHopeful(ref); };
        const std::optional<Foothold> start = locator_.standing(from, hopeful);
        if (!start) {
            return {};
        }
        if (const std::optional<Foothold> goal = locator_.standing(to, hopeful)) {
            if (const auto passages = connect(*start, *goal)) {
                return pathThrough(*start, *passages, goal->point, PathStatus::Complete);
            }
        }
        // Each failure rules out more of the mesh, but never the start.
        while (const std::optional<Foothold> nearest = locator_.nearest(to, kNever, hopeful)) {
            if (const auto passages = connect(*start, *nearest)) {
                return pathThrough(*start, *passages, nearest->point, PathStatus::Partial);
            }
        }
        return {};
    }

private:
    bool isHopeful(PolygonRef ref) {
        return graph_.isOpen(ref) && !islands_.contains(&ref.polygon()) &&
               (!exhausted_ || exhausted_->hasReached(graph_.cellOf(ref)));
    }

    std::optional<std::vector<Passage>> connect(const Foothold& start, const Foothold& goal) {
        auto search = std::make_unique<Search>(graph_, start, goal);
        Flood flood(graph_, graph_.cellOf(goal.on));
        for (std::size_t step = 0;; ++step) {
            const Search::State state = search->advance();
            if (state == Search::State::Found) {
                return search->passages();
            }
            if (state == Search::State::Exhausted) {
                islands_.insert(&goal.on.polygon());
                exhausted_ = std::move(search);
                return std::nullopt;
            }
            if (step % kSearchStepsPerFloodStep == 0 && flood.spread(*search)) {
                for (const Cell* cell : flood.cells()) {
                    islands_.insert(&cell->ref.polygon());
                }
                return std::nullopt;
            }
        }
    }

    Path pathThrough(const Foothold& start, std::span<const Passage> passages, Vec3 end, PathStatus status) {
        Path path{status};
        Foothold legStart = start;
        Corridor leg;
        const auto walkTo = [&](Vec3 point) {
            const std::vector<Vec3> line =
                tautLine(graph_, graph_.cellOf(legStart.on), legStart.point, leg, point);
            for (const Vec3 corner : line) {
                if (path.points.empty() || corner != path.points.back()) {
                    path.points.push_back(corner);
                }
            }
            leg.clear();
        };
        for (const auto& [gate, point] : passages) {
            if (gate->endsLeg()) {
                walkTo(gate->landing ? gate->left : point);
                if (gate->landing && point != path.points.back()) {
                    path.links.push_back(path.points.size() - 1);
                    path.points.push_back(point);
                }
                legStart = {gate->to->ref, point};
            } else {
                leg.push_back(gate);
            }
        }
        walkTo(end);
        for (std::size_t i = 1; i < path.points.size(); ++i) {
            path.length += glm::distance(path.points[i - 1], path.points[i]);
        }
        return path;
    }

    Graph graph_;
    Locator locator_;
    std::unordered_set<const Polygon*> islands_;  ///< Known to be out of reach.
    std::unique_ptr<Search> exhausted_;           ///< A search that reached all that can be reached.
};

}  // namespace

Path findPath(TileStore& tiles, const Spot& from, const Spot& to, const PathOptions& options) {
    return PathFinder(tiles, options).find(from, to);
}

}  // namespace backlot::nav
