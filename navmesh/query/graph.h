#pragma once

#include "navmesh/query/locator.h"

#include <unordered_map>

namespace backlot::nav {

struct Cell;

/// A way from one polygon into another: a shared edge, or an off-mesh link.
struct Gate {
    Cell* from = nullptr;
    Cell* to = nullptr;
    Vec3 left{0};  ///< As one passes through. Both are the start of a link.
    Vec3 right{0};
    std::optional<Vec3> landing;  ///< The end of a link.
    bool wrongWay = false;        ///< The back of a one-way link, which nobody passes.
    std::size_t number = 0;       ///< Gates count up from 0, so that a search can keep notes on each.

    /// Whether a path may bend here though no wall makes it: at a link, or where the cost changes.
    bool endsLeg() const;
};

/// A polygon as one query knows it.
struct Cell {
    PolygonRef ref;
    double cost = 1;  ///< Of a metre.
    std::optional<std::vector<Gate>> gates;
};

/// The polygons and gates that one query has come across. It joins tiles itself, in an order that only the
/// query decides, which is why a path never depends on what was baked before.
class Graph {
public:
    Graph(TileStore& tiles, const PathOptions& options);

    Cell& cellOf(PolygonRef ref);
    /// Leaves out those into closed areas.
    const std::vector<Gate>& gatesOf(Cell& cell);
    std::size_t gateCount() const { return gateCount_; }

    bool isOpen(PolygonRef ref) const;
    double leastCost() const;

private:
    const Tile& tileAt(TileKey key);
    void addGate(Cell& cell, PolygonRef to, Gate gate);
    void addBorderGates(Cell& cell, Vec3 right, Vec3 left);
    void addLinkGates(Cell& cell);

    TileStore& tiles_;
    const PathOptions& options_;
    std::unordered_map<const Polygon*, Cell> cells_;
    std::size_t gateCount_ = 0;
};

}  // namespace backlot::nav
