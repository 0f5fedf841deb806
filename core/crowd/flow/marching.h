#pragma once

#include "core/crowd/flow/floor_graph.h"

namespace backlot::crowd {

struct Seed {
    FloorGraph::Node node = 0;
    float cost = 0;  ///< m; at most a few
};

inline constexpr float kUnreached = std::numeric_limits<float>::max();

/// What a metre in a cell costs, in sixteenths. At least kPlainCost.
using CellCost = std::uint8_t;
inline constexpr CellCost kPlainCost = 16;

/// Fast marching: the cost in metres of the cheapest way from each node to a seed, along any direction and
/// not only the grid's. It can be done piece by piece, and where it is cut changes nothing. Add each sheet of
/// a graph in turn, then seed it, and advance.
class March {
public:
    /// Keeps its memory.
    void restart(const FloorGraph& graph);
    void addSheet(const FloorGraph& graph, std::span<const CellCost, kTileCells> costs);
    void seed(std::span<const Seed> seeds);
    /// Settles about `count` nodes, or all that are left.
    void advance(const FloorGraph& graph, std::size_t count);

    float totalAt(FloorGraph::Node node) const { return cells_[node].total; }

    /// Down the slope of the total.
    Vec2f downhill(const FloorGraph& graph, FloorGraph::Node node) const;

private:
    /// Together, so that the front touches few cache lines.
    struct Cell {
        float total = kUnreached;
        CellCost cost = kPlainCost;
        bool plain = false;
        bool settled = false;
    };

    static constexpr float kBucketsInAMetre = 16;
    static constexpr unsigned kBuckets = 256;  // Twice what the dearest cell spans.

    void lower(FloorGraph::Node node, float total);
    bool isInTheOpen(FloorGraph::Node node) const;
    void spreadInTheOpen(FloorGraph::Node node);
    void spread(const FloorGraph& graph, FloorGraph::Node node);

    std::vector<Cell> cells_;
    /// A ring of buckets, each far narrower than a cell, stands in for a heap. Nodes in one bucket leave in
    /// the order in which they came, which errs by less than the bucket's width and takes constant time.
    std::array<std::vector<FloorGraph::Node>, kBuckets> buckets_;
    unsigned current_ = 0;
    std::size_t waiting_ = 0;
};

}  // namespace backlot::crowd
