#include "core/crowd/flow/marching.h"

namespace backlot::crowd {
namespace {

/// m between the centres of a patch and of a cell beside it, across their common side.
constexpr float kPatchToCell = float{kPatchSize + kCellSize} / 2;

/// m from the middle of a side of a patch to the centre of one of the cells along it.
constexpr float offsetAlongSide(int index) {
    return (static_cast<float>(index) - (kPatchSide - 1) / 2.0F) * float{kCellSize};
}

/// Where a straight front that has reached the nodes beside one at costs `a` and `b` reaches that one. If
/// they are a node's cost or more apart, it comes from the cheaper alone.
inline float costBeyond(float a, float b, float cost) {
    const float apart = std::min(std::abs(a - b), cost);
    return std::min(a, b) + (apart + std::sqrt(2 * cost * cost - apart * apart)) / 2;
}

/// The steeper of two falls in opposite directions, signed by its direction.
inline float steeperOf(float forwards, float backwards) {
    return std::max(forwards, backwards) <= 0 ? 0 : forwards >= backwards ? forwards : -backwards;
}

}  // namespace

March::March(const FloorGraph& graph, std::vector<Seed> seeds) : graph_(graph), seeds_(std::move(seeds)) {
    std::ranges::stable_sort(seeds_, std::greater(), &Seed::cost);
    nodes_.reserve(graph.size());
    nodes_.push_back({.settled = true});
}

void March::addNode(NodeCost cost) {
    const auto node = static_cast<Node>(nodes_.size());
    nodes_.push_back({.cost = cost, .wide = graph_.isWide(node), .regular = graph_.isRegular(node)});
}

inline void March::lower(Node node, float total) {
    if (total < nodes_[node].total) {
        nodes_[node].total = total;
        const unsigned bucket = std::max<unsigned>(current_, static_cast<int>(total * kBucketsInAMetre));
        buckets_[std::min(bucket, current_ + kBuckets - 1) % kBuckets].push_back(node);
        ++waiting_;
    }
}

void March::admitSeeds() {
    for (; !seeds_.empty() && seeds_.back().cost * kBucketsInAMetre < static_cast<float>(current_ + 1);
         seeds_.pop_back()) {
        if (!nodes_[seeds_.back().node].settled) {
            lower(seeds_.back().node, seeds_.back().cost);
        }
    }
}

March::Sample March::sampleOfFan(Node node, const FloorGraph::Fan& fan) const {
    float total = (totalAt(fan[kPatchSide / 2 - 1]) + totalAt(fan[kPatchSide / 2])) / 2;
    for (int i = 0; i < kPatchSide; ++i) {
        total = std::min(total, totalAt(fan[i]) + std::abs(offsetAlongSide(i)) * nodes_[node].metreCost());
    }
    return {total, kPatchToCell};
}

/// By how much the total falls in a metre across one side.
float March::fallOfWide(Node node, int side) const {
    const Node link = graph_.linksOf(node)[side];
    const FloorGraph::Fan* fan = graph_.fanOf(link);
    const Sample beyond = fan != nullptr ? sampleOfFan(node, *fan) : Sample{totalAt(link), float{kPatchSize}};
    return (totalAt(node) - beyond.total) / beyond.distance;
}

March::Sample March::sampleAcross(Node node, int side) const {
    const Node link = graph_.linksOf(node)[side];
    if (const FloorGraph::Fan* fan = graph_.fanOf(link)) {
        return sampleOfFan(node, *fan);
    }
    if (nodes_[node].wide || !nodes_[link].wide) {
        return {totalAt(link), nodes_[node].width()};
    }
    if (totalAt(link) == kUnreached) {
        return {};
    }
    // The centre of the patch is not straight across, so its total is carried along the side by its slope.
    const int along = 1 - side % 2;
    const int cell = graph_.cellOf(node);
    const float offset = offsetAlongSide((along == 0 ? cell : cell / kTileSide) % kPatchSide);
    const float steepest = nodes_[link].metreCost();
    const float fall = steeperOf(fallOfWide(link, along), fallOfWide(link, along + 2));
    return {totalAt(link) - offset * std::clamp(fall, -steepest, steepest), kPatchToCell};
}

/// As costBeyond, for samples at unequal distances.
float March::irregularTotalAt(Node node) const {
    const float cost = nodes_[node].metreCost();
    const auto alone = [&](const Sample& sample) { return sample.total + sample.distance * cost; };
    const auto bestAlong = [&](int axis) {
        return std::ranges::min(sampleAcross(node, axis), sampleAcross(node, axis + 2), {}, alone);
    };
    const Sample a = bestAlong(0);
    const Sample b = bestAlong(1);
    if (alone(a) <= b.total || alone(b) <= a.total) {
        return std::min(alone(a), alone(b));
    }
    const float apart = b.total - a.total;
    const float squares = square(a.distance) + square(b.distance);
    const float root = std::sqrt(std::max(0.0F, squares * square(cost) - square(apart)));
    return a.total + a.distance * (a.distance * apart + b.distance * root) / squares;
}

inline void March::update(Node node) {
    const State& state = nodes_[node];
    if (state.settled) {
        return;
    }
    if (!state.regular) {
        // Never below the front, or a cell could lie lower than all that it joins.
        lower(node, std::max(irregularTotalAt(node), static_cast<float>(current_) / kBucketsInAMetre));
        return;
    }
    const auto& [east, north, west, south] = graph_.linksOf(node);
    lower(node, costBeyond(std::min(totalAt(east), totalAt(west)), std::min(totalAt(north), totalAt(south)),
                           state.metreCost() * state.width()));
}

bool March::advance(std::size_t count) {
    for (std::size_t settled = 0; settled < count; ++current_) {
        if (waiting_ == 0 && seeds_.empty()) {
            return false;
        }
        admitSeeds();
        std::vector<Node>& bucket = buckets_[current_ % kBuckets];
        for (std::size_t i = 0; i < bucket.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
            const Node node = bucket[i];
            if (!std::exchange(nodes_[node].settled, true)) {
                ++settled;
                graph_.forEachJoined(node, [&](Node next) { update(next); });
            }
        }
        waiting_ -= bucket.size();
        bucket.clear();
    }
    return true;
}

// Each axis takes its cheaper side alone, so that where two ways part, a unit takes one of them and not the
// mean, which leads into the obstacle.
Vec2f March::downhill(Node node) const {
    const auto fall = [&](int side) {
        if (nodes_[node].regular) {
            return totalAt(node) - totalAt(graph_.linksOf(node)[side]);
        }
        const Sample beyond = sampleAcross(node, side);
        return (totalAt(node) - beyond.total) / beyond.distance;
    };
    return {steeperOf(fall(0), fall(2)), steeperOf(fall(1), fall(3))};
}

}  // namespace backlot::crowd
