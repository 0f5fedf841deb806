#include "core/crowd/flow/flow_field.h"

namespace backlot::crowd {
namespace {

using Node = FloorGraph::Node;

/// Ways keep off walls: within this many metres of touching one, a cell costs up to half as much again.
constexpr float kWallShyness = 0.75F;

/// A way that ends within this many metres of touching the goal reaches it.
constexpr double kNearEnough = 1;

/// The time that it takes to price a sheet, to march over one, and to point one, roughly in proportion.
constexpr std::array<std::size_t, 3> kEfforts{1, 12, 3};

struct IslandFacts {
    std::uint32_t flags = 0;
    float arrivalCost = 0;  ///< The arrival area holds the cells that cost no more.
};

std::vector<CellCost> costsOf(const FloorGraph& graph, float radius, const Workers& workers) {
    std::vector<CellCost> costs(graph.size());
    workers.forEach(graph.tiles().size(), [&](std::size_t index) {
        const FloorGraph::Tile& tile = graph.tiles()[index];
        std::ranges::transform(tile.raster->cells, costs.begin() + tile.first, [&](const RasterCell& cell) {
            const float nearness = std::clamp(1 - (cell.clearance() - radius) / kWallShyness, 0.0F, 1.0F);
            return static_cast<CellCost>(kPlainCost * (1 + nearness / 2));
        });
    });
    return costs;
}

/// The cost up to which each island has `area` square metres, found by counting its cells in bands.
void findArrivalAreas(const FloorGraph& graph, const March& march, double area,
                      std::span<IslandFacts> facts) {
    std::vector<std::vector<std::uint32_t>> bands(facts.size());
    for (Node node = 0; node < graph.size(); ++node) {
        if (march.totalAt(node) != kUnreached) {
            std::vector<std::uint32_t>& counts = bands[graph.islandOf(node)];
            const auto band = static_cast<std::size_t>(march.totalAt(node) / kCellSize);
            counts.resize(std::max(counts.size(), band + 1));
            ++counts[band];
        }
    }
    for (std::size_t island = 0; island < facts.size(); ++island) {
        double left = area;
        for (std::size_t band = 0; band < bands[island].size() && left > 0; ++band) {
            left -= bands[island][band] * square(kCellSize);
            facts[island].arrivalCost += float{kCellSize};
        }
    }
}

std::vector<IslandFacts> factsOf(const FloorGraph& graph, std::span<const double> shortfalls,
                                 const CrowdFlow& flow) {
    double leastOfOpen = kInfinity;
    for (std::size_t island = 0; island < shortfalls.size(); ++island) {
        leastOfOpen = graph.islands()[island].open ? std::min(leastOfOpen, shortfalls[island]) : leastOfOpen;
    }
    std::vector<IslandFacts> facts(shortfalls.size());
    for (std::size_t island = 0; island < facts.size(); ++island) {
        if (shortfalls[island] > flow.goal.reach + flow.radius + kNearEnough) {
            const bool doubtful =
                graph.islands()[island].open && shortfalls[island] > leastOfOpen + kNearEnough;
            facts[island].flags = FlowCell::kCutOff | (doubtful ? FlowCell::kDoubtful : 0);
        }
    }
    return facts;
}

}  // namespace

FlowField::FlowField(std::vector<std::shared_ptr<const Raster>> rasters, const CrowdFlow& flow,
                     const GoalShape& goal, const Workers& workers)
    : graph_(std::move(rasters), flow.radius, workers), costs_(costsOf(graph_, flow.radius, workers)),
      cells_(graph_.size()), searchCells_(3 + static_cast<int>(flow.radius / kCellSize)) {
    const Approaches approaches = findApproaches(graph_, goal);
    for (const auto& [node, distance] : approaches.cells) {
        seeds_.push_back({node, static_cast<float>(distance - approaches.shortfalls[graph_.islandOf(node)])});
    }
    march_.restart(graph_);
    for (std::size_t sheet = 0; sheet < sheets(); ++sheet) {
        priceSheet(sheet, {});
    }
    march_.seed(seeds_);
    march_.advance(graph_, std::numeric_limits<std::size_t>::max());
    std::vector<IslandFacts> facts = factsOf(graph_, approaches.shortfalls, flow);
    findArrivalAreas(graph_, march_, flow.arrivalArea, facts);

    for (Node node = 0; node < graph_.size(); ++node) {
        if (const float total = march_.totalAt(node); total != kUnreached) {
            const IslandFacts& island = facts[graph_.islandOf(node)];
            cells_[node] = {island.flags | (total <= island.arrivalCost ? FlowCell::kGathering : 0),
                            static_cast<std::uint32_t>(total / kCellSize) + 1};
        }
    }
    for (const Seed& seed : seeds_) {
        cells_[seed.node] = {facts[graph_.islandOf(seed.node)].flags | FlowCell::kGathering, 0};
        cells_[seed.node].pointAlong(goal.directionFrom(Vec2(graph_.positionOf(seed.node))));
    }
    workers.forEach(sheets(), [&](std::size_t sheet) { pointSheet(sheet, cells_); });
}

/// Adds a sheet to the march. `jams` are sorted by tile.
void FlowField::priceSheet(std::size_t sheet, std::span<const FlowJam> jams) {
    static_assert(FlowJam::kSteps == kPlainCost);
    constexpr std::size_t kCellsInAPatch = kTileSide / FlowJam::kSide;
    const auto first = static_cast<Node>(sheet * kTileCells);
    std::array<CellCost, kTileCells> costs;
    std::copy_n(&costs_[first], kTileCells, costs.begin());
    const auto tileOfJam = [](const FlowJam& jam) { return TileKey{jam.x, jam.y}; };
    for (const FlowJam& jam : std::ranges::equal_range(jams, graph_.tileOf(first).key, {}, tileOfJam)) {
        for (std::size_t cell = 0; cell < kTileCells; ++cell) {
            const std::size_t row = cell / kTileSide / kCellsInAPatch;
            costs[cell] += jam.costs[row * FlowJam::kSide + cell % kTileSide / kCellsInAPatch];
        }
    }
    march_.addSheet(graph_, costs);
}

void FlowField::pointSheet(std::size_t sheet, std::span<FlowCell> cells) const {
    for (auto node = static_cast<Node>(sheet * kTileCells); node < (sheet + 1) * kTileCells; ++node) {
        if (cells[node].cellsToGo() > 0) {
            cells[node].pointAlong(march_.downhill(graph_, node));
        }
    }
}

void FlowField::beginSteering(std::span<const FlowJam> jams) {
    steering_ = Steering{{jams.begin(), jams.end()}};
    march_.restart(graph_);
    steered_.reserve(cells_.size());
}

bool FlowField::isSteeringRound(std::span<const FlowJam> jams) const {
    return steering_ && std::ranges::equal(steering_->jams, jams);
}

void FlowField::steerOn(std::size_t shares) {
    std::size_t& steps = steering_->steps;
    std::size_t effortLeft = 0;
    for (std::size_t step = steps; step < kEfforts.size() * sheets(); ++step) {
        effortLeft += kEfforts[step / sheets()];
    }
    for (std::size_t spent = 0; spent * shares < effortLeft; spent += kEfforts[steps++ / sheets()]) {
        const std::size_t sheet = steps % sheets();
        if (steps < sheets()) {
            priceSheet(sheet, steering_->jams);
        } else if (steps < 2 * sheets()) {
            march_.seed(sheet == 0 ? seeds_ : std::span<const Seed>());
            march_.advance(graph_,
                           sheet + 1 < sheets() ? kTileCells : std::numeric_limits<std::size_t>::max());
        } else {
            // Only the ways differ between the two lists, so each sheet is copied once for all steerings.
            const auto end = static_cast<std::ptrdiff_t>(std::max(steered_.size(), (sheet + 1) * kTileCells));
            steered_.insert(steered_.end(), cells_.begin() + std::ssize(steered_), cells_.begin() + end);
            pointSheet(sheet, steered_);
        }
    }
}

void FlowField::finishSteering() {
    steerOn(1);
    cells_.swap(steered_);
    steering_.reset();
}

std::span<const FlowCell> FlowField::cellsOf(TileKey tile) const {
    const std::uint32_t index = graph_.find(tile);
    if (index == FloorGraph::kNone) {
        return {};
    }
    return std::span(cells_).subspan(graph_.tiles()[index].first, graph_.tiles()[index].raster->cells.size());
}

FlowCell FlowField::at(Ticks x, Ticks y, float height) const {
    const std::uint32_t index = graph_.find(tileAt(x, y));
    const int layer =
        index != FloorGraph::kNone ? graph_.tiles()[index].raster->layerAt(cellAt(x, y), height) : -1;
    return layer >= 0 ? cells_[graph_.tiles()[index].first + layer * kTileCells + cellAt(x, y)] : FlowCell{};
}

FlowCell FlowField::near(Ticks x, Ticks y, float height) const {
    constexpr Ticks kCell = 1 << kCellBits;
    const Vec2f offset(offsetInCell(x), offsetInCell(y));
    const glm::ivec2 towards(offset.x < 0 ? -kCell : kCell, offset.y < 0 ? -kCell : kCell);
    const glm::ivec2 nearest =
        std::abs(offset.x) > std::abs(offset.y) ? glm::ivec2(towards.x, 0) : glm::ivec2(0, towards.y);
    for (const glm::ivec2 shift : {nearest, towards - nearest, towards}) {
        if (const FlowCell cell = at(x + shift.x, y + shift.y, height)) {
            return cell;
        }
    }
    if (!covers(tileAt(x, y))) {
        return {};
    }

    FlowCell best;
    float leastDistance = kUnreached;
    for (int row = -searchCells_; row <= searchCells_; ++row) {
        for (int column = -searchCells_; column <= searchCells_; ++column) {
            const Vec2f between = Vec2f(column, row) * float{kCellSize} - offset;
            const float distance = glm::dot(between, between);
            if (FlowCell cell =
                    distance < leastDistance ? at(x + column * kCell, y + row * kCell, height) : FlowCell{}) {
                cell.pointAlong(between);
                best = cell;
                leastDistance = distance;
            }
        }
    }
    return best;
}

}  // namespace backlot::crowd
