#pragma once

#include "core/crowd/flow/floor_graph.h"

namespace backlot::crowd {

struct Seed {
    FloorGraph::Node node = 0;
    float cost = 0;  ///< m
};

inline constexpr float kUnreached = 1e30F;

/// What a metre on a node costs, in sixteenths. At least kPlainCost.
using NodeCost = std::uint8_t;
inline constexpr NodeCost kPlainCost = 16;

/// Fast marching: the cost in metres of the cheapest way from each node to a seed, along any direction and
/// not only the grid's. It can be done piece by piece, and where it is cut changes nothing.
class March {
public:
    /// The graph must outlive it. Add the cost of each node in turn, from the first after kNowhere, and then
    /// advance.
    March(const FloorGraph& graph, std::vector<Seed> seeds);

    void addNode(NodeCost cost);

    /// Settles about `count` nodes. False once all are settled.
    bool advance(std::size_t count);

    float totalAt(FloorGraph::Node node) const { return nodes_[node].total; }

    /// Down the slope of the total; zero where a way ends.
    Vec2f downhill(FloorGraph::Node node) const;

private:
    using Node = FloorGraph::Node;

    /// Together, so that the front touches few cache lines.
    struct State {
        float total = kUnreached;
        NodeCost cost = kPlainCost;
        bool wide = false;
        bool regular = true;
        bool settled = false;

        float metreCost() const { return static_cast<float>(cost) * (1.0F / kPlainCost); }
        float width() const { return static_cast<float>(wide ? kPatchSize : kCellSize); }
    };

    /// The total at a point straight across one side of a node.
    struct Sample {
        float total = kUnreached;
        float distance = 1;  ///< m
    };

    static constexpr float kBucketsInAMetre = 8;
    static constexpr unsigned kBuckets = 256;  // More than the dearest node spans.

    void lower(Node node, float total);
    void admitSeeds();
    void update(Node node);
    float irregularTotalAt(Node node) const;
    Sample sampleAcross(Node node, int side) const;
    Sample sampleOfFan(Node node, const FloorGraph::Fan& fan) const;
    float fallOfWide(Node node, int side) const;

    const FloorGraph& graph_;
    std::vector<Seed> seeds_;  ///< Those that the front has not yet come to, dearest first.
    std::vector<State> nodes_;
    /// A ring of buckets, each far narrower than a cell, stands in for a heap. Nodes in one bucket leave in
    /// the order in which they came, which errs by less than the bucket's width and takes constant time.
    std::array<std::vector<Node>, kBuckets> buckets_;
    unsigned current_ = 0;
    std::size_t waiting_ = 0;
};

}  // namespace backlot::crowd
