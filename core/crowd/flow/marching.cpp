#include "core/crowd/flow/marching.h"

#include <bit>

namespace backlot::crowd {
namespace {

using Node = FloorGraph::Node;

/// From a node to the one across each side, within a sheet.
constexpr std::array<int, kSides> kStrides{1, kTileSide, -1, -kTileSide};

constexpr float kMetresInACost = float{kCellSize / kPlainCost};

/// Where a straight front that has reached the cells beside one at costs `a` and `b` reaches that one. If
/// they are a cell or more apart, it comes from the cheaper alone.
inline float costBeyond(float a, float b, float cell) {
    const float apart = std::min(std::abs(a - b), cell);
    return std::min(a, b) + (apart + std::sqrt(2 * cell * cell - apart * apart)) / 2;
}

}  // namespace

void March::restart(const FloorGraph& graph) {
    cells_.clear();
    cells_.reserve(graph.size());
    std::ranges::for_each(buckets_, &std::vector<Node>::clear);
    current_ = 0;
    waiting_ = 0;
}

void March::addSheet(const FloorGraph& graph, std::span<const CellCost, kTileCells> costs) {
    const auto first = static_cast<Node>(cells_.size());
    cells_.resize(first + kTileCells);
    Cell* cells = &cells_[first];
    for (Node i = 0; i < kTileCells; ++i) {
        cells[i].cost = costs[i];
        cells[i].plain = graph.isPlain(first + i);
    }
}

inline void March::lower(Node node, float total) {
    cells_[node].total = total;
    const unsigned bucket = std::max<unsigned>(current_, static_cast<int>(total * kBucketsInAMetre));
    buckets_[std::min(bucket, current_ + kBuckets - 1) % kBuckets].push_back(node);
    ++waiting_;
}

void March::seed(std::span<const Seed> seeds) {
    for (const Seed& seed : seeds) {
        lower(seed.node, seed.cost);
    }
}

inline bool March::isInTheOpen(Node node) const {
    const Cell* cell = &cells_[node];
    return cell->plain && cell[1].plain && cell[-1].plain && cell[kTileSide].plain && cell[-kTileSide].plain;
}

/// As spread, but with all four sides at once and no branch to mispredict for each.
inline void March::spreadInTheOpen(Node node) {
    const Cell* cell = &cells_[node];
    std::array<float, kSides> beside;
    std::array<float, kSides> totals;
#pragma GCC unroll 4
    for (int side = 0; side < kSides; ++side) {
        const Cell* next = cell + kStrides[side];
        beside[side] = std::min(next[kStrides[side ^ 1]].total, next[kStrides[side ^ 3]].total);
    }
    unsigned lowered = 0;
#pragma GCC unroll 4
    for (int side = 0; side < kSides; ++side) {
        const Cell& next = cell[kStrides[side]];
        totals[side] = costBeyond(cell->total, beside[side], next.cost * kMetresInACost);
        lowered |= (unsigned{totals[side] < next.total} & unsigned{!next.settled}) << side;
    }
    for (; lowered != 0; lowered &= lowered - 1) {
        const int side = std::countr_zero(lowered);
        lower(node + kStrides[side], totals[side]);
    }
}

void March::spread(const FloorGraph& graph, Node node) {
    const auto totalAcross = [&](Node from, int side) {
        const Node next = graph.neighbour(from, side);
        return next != FloorGraph::kNone ? cells_[next].total : kUnreached;
    };
    for (int side = 0; side < kSides; ++side) {
        const Node next = graph.neighbour(node, side);
        if (next == FloorGraph::kNone || cells_[next].settled) {
            continue;
        }
        const float beside = std::min(totalAcross(next, side ^ 1), totalAcross(next, side ^ 3));
        const float total = costBeyond(cells_[node].total, beside, cells_[next].cost * kMetresInACost);
        if (total < cells_[next].total) {
            lower(next, total);
        }
    }
}

void March::advance(const FloorGraph& graph, std::size_t count) {
    for (std::size_t settled = 0; waiting_ > 0 && settled < count; ++current_) {
        std::vector<Node>& bucket = buckets_[current_ % kBuckets];
        for (std::size_t i = 0; i < bucket.size(); ++i) {  // NOLINT(modernize-loop-convert): it grows
            const Node node = bucket[i];
            if (std::exchange(cells_[node].settled, true)) {
                continue;
            }
            ++settled;
            if (isInTheOpen(node)) {
                spreadInTheOpen(node);
            } else {
                spread(graph, node);
            }
        }
        waiting_ -= bucket.size();
        bucket.clear();
    }
}

// Each axis takes its cheaper side alone, so that where two ways part, a unit takes one of them and not the
// mean, which leads into the obstacle.
Vec2f March::downhill(const FloorGraph& graph, Node node) const {
    const auto fall = [&](int side) {
        const Node next = cells_[node].plain ? node + kStrides[side] : graph.neighbour(node, side);
        return next != FloorGraph::kNone ? std::max(0.0F, cells_[node].total - cells_[next].total) : 0.0F;
    };
    const auto along = [](float forwards, float backwards) {
        return forwards >= backwards ? forwards : -backwards;
    };
    return {along(fall(0), fall(2)), along(fall(1), fall(3))};
}

}  // namespace backlot::crowd
