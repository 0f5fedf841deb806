#include "navmesh/query/search.h"

#include "navmesh/plane.h"

#include <utility>

namespace backlot::nav {
namespace {

constexpr std::size_t kStart = 0;
constexpr std::size_t kGoal = 1;
constexpr double kPointSpacing = 4;  // m along a gate
constexpr double kBendSpacing = 1;   // m along one where the path keeps the point that the search chose

/// Overestimating the rest by this much bakes far fewer tiles, for a path that is at worst as much too long.
constexpr double kGreed = 1.02;

}  // namespace

bool Search::View::shows(Vec2 point) const {
    return side(corner, right, point) >= 0 && side(corner, left, point) <= 0;
}

Search::Search(Graph& graph, const Foothold& start, const Foothold& goal)
    : graph_(graph), startCell_(graph.cellOf(start.on)), goalCell_(graph.cellOf(goal.on)),
      estimatePerMetre_(kGreed * graph.leastCost()), nodes_{{start.point}, {goal.point, nullptr, kNever}} {
    open_.emplace(0, kStart);
    reached_.insert(&startCell_);
}

std::pair<std::size_t, std::size_t> Search::nodesOn(const Gate& gate) {
    nodesOfGate_.resize(graph_.gateCount());
    auto& range = nodesOfGate_[gate.number];
    if (range.second == 0) {
        const double spacing = gate.endsLeg() ? kBendSpacing : kPointSpacing;
        const int spans = static_cast<int>(std::ceil(glm::distance(gate.left, gate.right) / spacing));
        range.first = nodes_.size();
        for (int i = 0; i < spans; ++i) {
            nodes_.push_back(
                {glm::mix(gate.left, gate.right, static_cast<double>(i) / spans), &gate, kNever});
        }
        nodes_.push_back({gate.landing.value_or(gate.right), &gate, kNever});
        range.second = nodes_.size();
    }
    return range;
}

void Search::relax(std::size_t from, std::size_t to, const Cell& through) {
    Node& next = nodes_[to];
    if (next.closed) {
        return;
    }
    const Node& last = nodes_[from];
    const Gate* gate = next.gate;
    const bool link = gate != nullptr && gate->landing;
    const Vec3 entry = link ? gate->left : next.point;
    const bool straightOn = last.view && last.view->shows(entry);
    View view = straightOn ? *last.view : View{last.point, last.cost};
    const double cost =
        view.cost + (glm::distance(view.corner, entry) + glm::distance(entry, next.point)) * through.cost;
    if (cost >= next.cost) {
        return;
    }
    next.cost = cost;
    next.parent = from;
    next.view.reset();
    if (gate != nullptr && !gate->endsLeg()) {
        if (!straightOn || side(view.corner, view.left, gate->left) < 0) {
            view.left = gate->left;
        }
        if (!straightOn || side(view.corner, view.right, gate->right) > 0) {
            view.right = gate->right;
        }
        // A corner in line with the gate sees nothing through it.
        if (side(view.corner, view.right, view.left) > 1e-9) {
            next.view = view;
        }
    }
    open_.emplace(cost + estimatePerMetre_ * glm::distance(next.point, nodes_[kGoal].point), to);
}

void Search::expand(std::size_t index) {
    const Gate* entered = nodes_[index].gate;
    Cell& cell = entered != nullptr ? *entered->to : startCell_;
    reached_.insert(&cell);
    if (&cell == &goalCell_) {
        relax(index, kGoal, cell);
    }
    for (const Gate& gate : graph_.gatesOf(cell)) {
        const bool back =
            entered != nullptr && gate.to == entered->from && !gate.landing && !entered->landing;
        if (back || gate.wrongWay) {
            continue;
        }
        const auto [first, end] = nodesOn(gate);
        for (std::size_t next = first; next < end; ++next) {
            relax(index, next, cell);
        }
    }
}

Search::State Search::advance() {
    while (!open_.empty()) {
        const std::size_t index = open_.top().second;
        if (index == kGoal) {
            return State::Found;
        }
        open_.pop();
        if (!std::exchange(nodes_[index].closed, true)) {
            expand(index);
            return State::Searching;
        }
    }
    return State::Exhausted;
}

std::vector<Passage> Search::passages() const {
    std::vector<Passage> passages;
    for (std::size_t index = nodes_[kGoal].parent; index != kStart; index = nodes_[index].parent) {
        passages.push_back({nodes_[index].gate, nodes_[index].point});
    }
    std::ranges::reverse(passages);
    return passages;
}

}  // namespace backlot::nav
