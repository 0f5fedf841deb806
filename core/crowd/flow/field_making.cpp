#include "core/crowd/flow/field_making.h"

#include "core/crowd/flow/goal_shape.h"

namespace backlot::crowd {
namespace {

using Node = FloorGraph::Node;
using Tile = FloorGraph::Tile;

/// A way that ends within this many metres of touching the goal reaches it.
constexpr double kNearEnough = 1;

/// m around a point within which ways are found cell by cell.
constexpr double kDetailedAround = 3;

/// m that a unit must save to pass the end of a way, and the cells that it is then said to have to go.
constexpr float kWorthWalkingOn = 1;
constexpr std::uint32_t kCellsToWalkOn = 2;

/// Nodes that are marched over in one piece of a chore.
constexpr std::size_t kNodesInAPiece = 1024;

struct IslandFacts {
    std::uint32_t flags = 0;
    std::vector<std::uint32_t> bands;  ///< Its cells, by half metres of their cost.
    float arrivalCost = 0;             ///< The arrival area holds the nodes that cost no more.

    void count(float total, std::uint32_t cells) {
        const auto band = static_cast<std::size_t>(total / kCellSize);
        bands.resize(std::max(bands.size(), band + 1));
        bands[band] += cells;
    }

    void findArrivalCost(double area) {
        for (std::size_t band = 0; band < bands.size() && area > 0; ++band) {
            area -= bands[band] * square(kCellSize);
            arrivalCost += float{kCellSize};
        }
    }
};

std::vector<IslandFacts> factsOf(const FloorGraph& graph, std::span<const double> shortfalls,
                                 const FlowPlan& plan) {
    double leastOfOpen = kInfinity;
    for (std::size_t island = 0; island < shortfalls.size(); ++island) {
        leastOfOpen = graph.islands()[island].open ? std::min(leastOfOpen, shortfalls[island]) : leastOfOpen;
    }
    std::vector<IslandFacts> facts(shortfalls.size());
    for (std::size_t island = 0; island < facts.size(); ++island) {
        if (shortfalls[island] > plan.goal.reach + plan.radius + kNearEnough) {
            const bool doubtful =
                graph.islands()[island].open && shortfalls[island] > leastOfOpen + kNearEnough;
            facts[island].flags = FlowCell::kCutOff | (doubtful ? FlowCell::kDoubtful : 0);
        }
    }
    return facts;
}

std::size_t nodesOf(const Tile& tile) {
    return tile.endNode - tile.firstNode;
}

/// Close to a wall, a cell costs up to a fifth more.
void priceGround(FlowGround& ground, const Tile& tile, float radius, March& march) {
    for (Node node = tile.firstNode; node < tile.endNode; ++node) {
        const float room = ground.graph.floorOf(tile, node).clearance() - radius;
        const float nearness = std::clamp(1 - room / FloorGraph::kWallShyness, 0.0F, 1.0F);
        march.addNode(ground.costs.emplace_back(static_cast<NodeCost>(kPlainCost * (1 + nearness / 5))));
    }
}

void countBands(const FloorGraph& graph, const Tile& tile, const March& march, std::span<IslandFacts> facts) {
    for (Node node = tile.firstNode; node < tile.endNode; ++node) {
        if (const float total = march.totalAt(node); total != kUnreached) {
            facts[graph.islandOf(node)].count(total, graph.isWide(node) ? kPatchCells : 1);
        }
    }
}

void fillCells(FlowGround& ground, const Tile& tile, const March& march, std::span<const IslandFacts> facts) {
    ground.cells.resize(tile.endNode);
    for (Node node = tile.firstNode; node < tile.endNode; ++node) {
        if (const float total = march.totalAt(node); total != kUnreached) {
            const IslandFacts& island = facts[ground.graph.islandOf(node)];
            ground.cells[node] = {island.flags | (total <= island.arrivalCost ? FlowCell::kGathering : 0),
                                  static_cast<std::uint32_t>(total / kCellSize) + 1};
            ground.cells[node].pointAlong(march.downhill(node));
        }
    }
}

std::vector<Seed> seedsOf(const FlowGround& ground, const FlowSectors& sectors) {
    std::vector<Seed> seeds;
    seeds.reserve(ground.ends.size());
    for (const auto& [seed, sector] : ground.ends) {
        seeds.push_back(
            {seed.node, seed.cost + static_cast<float>(sectors.costs[sector]) / FlowSectors::kSteps});
    }
    return seeds;
}

Chore makeGraph(const FlowKey& key, const Terrain& terrain, FloorGraph& graph) {
    std::vector<std::int32_t> absent(key.clearings.size());
    std::ranges::transform(key.clearings, absent.begin(), &FlowClearing::building);
    for (const TileKey tile : tilesFor(key, terrain)) {
        const bool baked = terrain.find(tile) != nullptr;
        graph.addTile(terrain.rasterWithout(absent, tile));
        co_yield nodesOf(graph.tiles().back()) / 4 + (baked ? 0 : kEffortOfBaking);
    }
    for (const Tile& tile : graph.tiles()) {
        graph.linkTile(tile);
        co_yield nodesOf(tile);
    }
    for (const Tile& tile : graph.tiles()) {
        graph.surveyTile(tile);
        co_yield nodesOf(tile) / 8;
    }
}

Chore makeWays(const FlowPlan& plan, const GoalShape& goal, FlowGround& ground) {
    const FloorGraph& graph = ground.graph;
    const Approaches approaches = findApproaches(graph, goal);
    for (const auto& [node, at, distance] : approaches.cells) {
        const double cost = distance - approaches.shortfalls[graph.islandOf(node)];
        ground.ends.push_back({{node, static_cast<float>(cost)}, goal.sectorOf(at)});
    }
    March march(graph, seedsOf(ground, {}));
    ground.costs.reserve(graph.size());
    ground.costs.emplace_back();
    co_yield graph.size() / 8;
    for (const Tile& tile : graph.tiles()) {
        priceGround(ground, tile, plan.radius, march);
        co_yield nodesOf(tile) / 4;
    }
    while (march.advance(kNodesInAPiece)) {
        co_yield kNodesInAPiece;
    }

    std::vector<IslandFacts> facts = factsOf(graph, approaches.shortfalls, plan);
    for (const Tile& tile : graph.tiles()) {
        countBands(graph, tile, march, facts);
        co_yield nodesOf(tile) / 4;
    }
    for (IslandFacts& island : facts) {
        island.findArrivalCost(plan.arrivalArea);
        ground.anyDoubtful = ground.anyDoubtful || (island.flags & FlowCell::kDoubtful) != 0;
    }
    ground.cells.reserve(graph.size());
    ground.cells.emplace_back();
    for (const Tile& tile : graph.tiles()) {
        fillCells(ground, tile, march, facts);
        co_yield nodesOf(tile) / 2;
    }
    for (const Approaches::Cell& end : approaches.cells) {
        ground.cells[end.node] = {facts[graph.islandOf(end.node)].flags | FlowCell::kGathering, 0};
        ground.cells[end.node].pointAlong(goal.directionFrom(end.at));
    }
}

void priceJams(const FlowGround& ground, const Tile& tile, std::span<const FlowJam> jams, March& march) {
    static_assert(FlowJam::kSteps == kPlainCost && FlowJam::kSide * FlowJam::kSide == kTilePatches);
    const std::span<const FloorGraph::Patch> patches = ground.graph.patchesOf(tile);
    std::vector<NodeCost> extras(patches.size());
    const auto tileOfJam = [](const FlowJam& jam) { return TileKey{jam.x, jam.y}; };
    for (const FlowJam& jam : std::ranges::equal_range(jams, tile.key, {}, tileOfJam)) {
        if (jam.layer < tile.raster->layers) {
            std::ranges::copy(jam.costs, extras.begin() + std::ptrdiff_t{jam.layer} * kTilePatches);
        }
    }
    for (std::size_t i = 0; i < patches.size(); ++i) {
        const Node first = patches[i].first;
        for (Node node = first; first != FloorGraph::kNowhere && node <= first + patches[i].cellMask;
             ++node) {
            march.addNode(ground.costs[node] + extras[i]);
        }
    }
}

void steerCells(const FlowGround& ground, const Tile& tile, const March& march,
                std::vector<FlowCell>& cells) {
    for (Node node = tile.firstNode; node < tile.endNode; ++node) {
        FlowCell& cell = cells.emplace_back(ground.cells[node]);
        if (cell.cellsToGo() > 0) {
            cell.pointAlong(march.downhill(node));
        }
    }
}

/// Where it is cheaper to walk on along a wall than to stop at it, no way ends.
void openDearEnds(std::span<const Seed> seeds, const March& march, std::vector<FlowCell>& cells) {
    for (const Seed& seed : seeds) {
        if (march.totalAt(seed.node) < seed.cost - kWorthWalkingOn) {
            FlowCell& cell = cells[seed.node];
            cell = {cell.flags(), kCellsToWalkOn};
            cell.pointAlong(march.downhill(seed.node));
        }
    }
}

/// Bends the ways of the ground round the jams of a key, and towards its cheap sectors.
Chore steerWays(const FlowKey& key, const FlowGround& ground, std::vector<FlowCell>& cells) {
    const std::vector<Seed> seeds = seedsOf(ground, key.sectors);
    March march(ground.graph, seeds);
    for (const Tile& tile : ground.graph.tiles()) {
        priceJams(ground, tile, key.jams, march);
        co_yield nodesOf(tile) / 4;
    }
    while (march.advance(kNodesInAPiece)) {
        co_yield kNodesInAPiece;
    }
    cells.reserve(ground.graph.size());
    cells.emplace_back();
    for (const Tile& tile : ground.graph.tiles()) {
        steerCells(ground, tile, march, cells);
        co_yield nodesOf(tile) / 2;
    }
    openDearEnds(seeds, march, cells);
}

void addTilesAlong(Vec2 from, Vec2 to, std::vector<TileKey>& tiles) {
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / (kTileSize / 2));
    for (int i = 0; i <= steps; ++i) {
        tiles.push_back(tileAt(glm::mix(from, to, static_cast<double>(i) / steps)));
    }
}

}  // namespace

std::vector<TileKey> tilesFor(const FlowKey& key, const Terrain& terrain) {
    if (key.sources.empty()) {
        return {};
    }
    const GoalShape goal = shapeOf(key.plan.end(), terrain.map());
    const Vec2 end = glm::clamp(Vec2(key.plan.goal.at), terrain.extent().min, terrain.extent().max);
    std::vector<TileKey> core;
    for (const FlowSource& source : key.sources) {
        addTilesAlong(centreOf(TileKey{source.x, source.y}), end, core);
    }
    const double gatherRadius = std::sqrt(key.plan.arrivalArea / kPi);
    if (const Bounds around = terrain.clip(goal.bounds().grown(gatherRadius)); !around.empty()) {
        forEachTileIn(TickBox::of(around), [&](TileKey tile) {
            if (goal.leastDistanceFrom({centreOf(tile), centreOf(tile)}) < gatherRadius + kTileSize / 2) {
                core.push_back(tile);
            }
        });
    }
    sortAndDropRepeats(core);

    TileList near;
    for (const TileKey tile : core) {
        const Bounds reach =
            terrain.clip(Bounds{centreOf(tile), centreOf(tile)}.grown(key.plan.margin * kTileSize));
        if (!reach.empty()) {
            near.add(TickBox::of(reach));
        }
    }
    std::vector<TileKey> tiles = std::move(near).sorted();
    if (tiles.size() > kMostFieldTiles) {
        std::ranges::stable_sort(tiles, {}, [&](TileKey tile) { return glm::distance(centreOf(tile), end); });
        tiles.resize(kMostFieldTiles);
        std::ranges::sort(tiles);
    }
    return tiles;
}

Chore makeField(const FlowKey& key, const Terrain& terrain, std::shared_ptr<const FlowGround> ground,
                std::optional<FlowField>& made) {
    if (!ground) {
        const GoalShape goal = shapeOf(key.plan.end(), terrain.map());
        const auto fresh = std::make_shared<FlowGround>(
            FloorGraph(key.plan.radius, goal.isPoint() ? goal.bounds().grown(kDetailedAround) : Bounds()),
            3 + static_cast<int>(key.plan.radius / kCellSize));
        for (Chore part = makeGraph(key, terrain, fresh->graph); !part.isDone();) {
            co_yield part.doPiece();
        }
        for (Chore part = makeWays(key.plan, goal, *fresh); !part.isDone();) {
            co_yield part.doPiece();
        }
        ground = fresh;
    }
    std::vector<FlowCell> cells;
    if (!key.jams.empty() || key.sectors != FlowSectors()) {
        for (Chore part = steerWays(key, *ground, cells); !part.isDone();) {
            co_yield part.doPiece();
        }
    }
    made.emplace(std::move(ground), std::move(cells));
}

}  // namespace backlot::crowd
