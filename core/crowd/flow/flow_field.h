#pragma once

#include "core/crowd/flow/flow_cell.h"
#include "core/crowd/flow/marching.h"

namespace backlot::crowd {

/// The part of a flow field that jams leave alone.
struct FlowGround {
    /// Where a way ends.
    struct End {
        Seed seed;
        std::size_t sector = 0;  ///< Of the goal's wall.
    };

    FloorGraph graph;
    int searchCells = 0;       ///< How far a unit that has no cell looks for one.
    bool anyDoubtful = false;  ///< Some cell has that flag.
    std::vector<End> ends;
    std::vector<NodeCost> costs;
    std::vector<FlowCell> cells;  ///< By node, with the ways that units would take alone.
};

/// The way to one goal from every node of some tiles. Where the goal is out of reach, it is the way to the
/// nearest point.
class FlowField {
public:
    /// `cells` are those of the ground with other ways, or none.
    FlowField(std::shared_ptr<const FlowGround> ground, std::vector<FlowCell> cells)
        : ground_(std::move(ground)), steered_(std::move(cells)) {}

    const std::shared_ptr<const FlowGround>& ground() const { return ground_; }
    const FloorGraph& graph() const { return ground_->graph; }
    bool covers(TileKey tile) const { return graph().find(tile) != nullptr; }

    /// By node.
    std::span<const FlowCell> cells() const { return steered_.empty() ? ground_->cells : steered_; }
    FlowCell at(Ticks x, Ticks y, float height) const;

    /// For a unit whose own cell is too near a wall: the cell beside it, or else a way to a cell nearby.
    /// False if there is none.
    FlowCell near(Ticks x, Ticks y, float height) const;

private:
    std::shared_ptr<const FlowGround> ground_;
    std::vector<FlowCell> steered_;
};

}  // namespace backlot::crowd
