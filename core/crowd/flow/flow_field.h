#pragma once

#include "core/crowd/crowd_records.h"
#include "core/crowd/flow/flow_cell.h"
#include "core/crowd/flow/goal_shape.h"
#include "core/crowd/flow/marching.h"

namespace backlot::crowd {

/// The way to one goal from every cell of some tiles. Where the goal is out of reach, it is the way to the
/// nearest point.
class FlowField {
public:
    /// `rasters` must be sorted by key.
    FlowField(std::vector<std::shared_ptr<const Raster>> rasters, const CrowdFlow& flow,
              const GoalShape& goal, const Workers& workers);

    /// Begins to work out ways that bend round these jams, and no longer round any earlier ones. The present
    /// ways hold until finishSteering, and the new ones do not depend on how much is done before it.
    void beginSteering(std::span<const FlowJam> jams);
    bool isSteeringRound(std::span<const FlowJam> jams) const;
    /// Does one of this many shares of the work that is left. The const members may run at the same time.
    void steerOn(std::size_t shares);
    void finishSteering();

    std::size_t tileCount() const { return graph_.tiles().size(); }
    bool covers(TileKey tile) const { return graph_.find(tile) != FloorGraph::kNone; }

    /// The cells of a tile, laid out like those of its raster; empty if the field does not cover it.
    std::span<const FlowCell> cellsOf(TileKey tile) const;
    FlowCell at(Ticks x, Ticks y, float height) const;

    /// For a unit whose own cell is too near a wall: the cell beside it, or else a way to a cell nearby.
    /// False if there is none.
    FlowCell near(Ticks x, Ticks y, float height) const;

private:
    /// Steering prices each sheet, marches over as many nodes as each holds, and points each. Those are its
    /// steps.
    struct Steering {
        std::vector<FlowJam> jams;
        std::size_t steps = 0;
    };

    std::size_t sheets() const { return graph_.size() / kTileCells; }
    void priceSheet(std::size_t sheet, std::span<const FlowJam> jams);
    void pointSheet(std::size_t sheet, std::span<FlowCell> cells) const;

    FloorGraph graph_;
    std::vector<Seed> seeds_;
    std::vector<CellCost> costs_;  ///< Of the ground alone.
    std::vector<FlowCell> cells_;  ///< By node.
    int searchCells_;
    std::optional<Steering> steering_;
    March march_;
    std::vector<FlowCell> steered_;  ///< What the cells become when the steering is finished.
};

}  // namespace backlot::crowd
