#pragma once

#include "navmesh/query/graph.h"

#include <queue>
#include <unordered_set>

namespace backlot::nav {

/// A gate on a path, and where the path stands once it is through.
struct Passage {
    const Gate* gate;
    Vec3 point;
};

/// A* over points along the gates. Each point remembers the last corner of its path and what can be seen from
/// there, so its cost is that of a taut line, not of a zigzag from gate to gate.
class Search {
public:
    enum class State : std::uint8_t { Searching, Found, Exhausted };

    Search(Graph& graph, const Foothold& start, const Foothold& goal);

    /// Expands one point.
    State advance();

    bool hasReached(const Cell& cell) const { return reached_.contains(&cell); }
    /// Once found.
    std::vector<Passage> passages() const;

private:
    /// What is seen from `corner`, between the lines through `left` and `right`.
    struct View {
        Vec3 corner{0};
        double cost = 0;  ///< At the corner.
        Vec2 left{0};
        Vec2 right{0};

        bool shows(Vec2 point) const;
    };

    struct Node {
        Vec3 point{0};
        const Gate* gate = nullptr;  ///< None at the start and the goal.
        double cost = 0;
        std::size_t parent = 0;
        std::optional<View> view;  ///< None where the path may turn.
        bool closed = false;
    };

    std::pair<std::size_t, std::size_t> nodesOn(const Gate& gate);
    void expand(std::size_t index);
    void relax(std::size_t from, std::size_t to, const Cell& through);

    Graph& graph_;
    Cell& startCell_;
    Cell& goalCell_;
    double estimatePerMetre_;
    std::vector<Node> nodes_;
    std::vector<std::pair<std::size_t, std::size_t>> nodesOfGate_;
    using Entry = std::pair<double, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
    std::unordered_set<const Cell*> reached_;
};

}  // namespace backlot::nav
