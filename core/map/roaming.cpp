#include "core/map/roaming.h"

namespace backlot {
namespace {

/// The lanes that one size roams, with their links in both directions.
class Graph {
public:
    Graph(const Map& map, SizeClass size) : map_(map), size_(size), before_(map.lanes.size()) {
        for (LaneIndex lane = 0; lane < std::ssize(map.lanes); ++lane) {
            const Lane& from = map.lanes[lane];
            for (LaneIndex next = from.firstNext; next < from.firstNext + from.nextCount && has(lane);
                 ++next) {
                before_[next].push_back(lane);
            }
        }
    }

    bool has(LaneIndex lane) const { return map_.lanes[lane].roams.has(size_); }

    /// Marks the lane and all unmarked ones that lead to it, and returns their length.
    double markUpstream(LaneIndex lane, std::vector<bool>& marked) const {
        double length = 0;
        for (std::vector<LaneIndex> open{lane}; !open.empty();) {
            const LaneIndex next = open.back();
            open.pop_back();
            if (!marked[next] && has(next)) {
                marked[next] = true;
                length += map_.lanes[next].length;
                open.insert(open.end(), before_[next].begin(), before_[next].end());
            }
        }
        return length;
    }

    /// The length of the longest set of lanes that all lead to each other, and one of them; by Kosaraju's
    /// method.
    std::pair<double, LaneIndex> mainNetwork() const {
        std::vector<LaneIndex> order = finishingOrder();
        std::ranges::reverse(order);
        std::vector<bool> marked(before_.size());
        std::pair<double, LaneIndex> best{0, kNoLane};
        for (const LaneIndex lane : order) {
            // A lane on its own is no network.
            if (const double length = markUpstream(lane, marked); length > map_.lanes[lane].length) {
                best = std::max(best, {length, lane});
            }
        }
        return best;
    }

private:
    std::vector<LaneIndex> finishingOrder() const {
        std::vector<LaneIndex> order;
        std::vector<std::int32_t> tried(before_.size(), -1);
        std::vector<LaneIndex> path;
        const auto enter = [&](LaneIndex lane) {
            if (has(lane) && tried[lane] < 0) {
                tried[lane] = 0;
                path.push_back(lane);
            }
        };
        for (LaneIndex root = 0; root < std::ssize(before_); ++root) {
            for (enter(root); !path.empty();) {
                const LaneIndex lane = path.back();
                if (tried[lane] < map_.lanes[lane].nextCount) {
                    enter(map_.lanes[lane].firstNext + tried[lane]++);
                } else {
                    order.push_back(lane);
                    path.pop_back();
                }
            }
        }
        return order;
    }

    const Map& map_;
    SizeClass size_;
    std::vector<std::vector<LaneIndex>> before_;
};

void pruneDeadEnds(Map& map, SizeClass size) {
    for (bool changed = true; changed;) {
        changed = false;
        for (Lane& lane : map.lanes) {
            if (lane.roams.has(size) && !lane.isExit &&
                std::ranges::none_of(map.after(lane),
                                     [&](const Lane& next) { return next.roams.has(size); })) {
                lane.roams.remove(size);
                changed = true;
            }
        }
    }
}

}  // namespace

void pruneRoaming(Map& map, SizeClass size) {
    constexpr double kSmallestNetwork = 400;  // m; less is a roundabout or a block
    pruneDeadEnds(map, size);
    const Graph graph(map, size);
    std::vector<bool> leadsOn(map.lanes.size());
    const auto [length, main] = graph.mainNetwork();
    for (LaneIndex lane = 0; lane < std::ssize(map.lanes); ++lane) {
        if (map.lanes[lane].isExit || (lane == main && length > kSmallestNetwork)) {
            graph.markUpstream(lane, leadsOn);
        }
    }
    for (std::size_t index = 0; index < map.lanes.size(); ++index) {
        // Cars still fill a pocket, since it may be all that the map has.
        Lane& lane = map.lanes[index];
        if (!leadsOn[index] && (size != SizeClass::Car || (lane.isTurn() && leadsOn[lane.from]))) {
            lane.roams.remove(size);
        }
    }
}

}  // namespace backlot
