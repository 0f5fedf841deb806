#include "core/crowd/flow/flow_fields.h"

#include "core/crowd/flow/jams.h"

namespace backlot::crowd {
namespace {

/// Tiles; a detour of up to half a kilometre to either side is found.
constexpr std::int32_t kWidestMargin = 16;

/// A field is given a frame for each of this many tiles to bend round new jams, so that no frame bears much.
constexpr std::size_t kTilesInAFrame = 8;

std::vector<TileKey> occupiedTiles(const CrowdState& state, std::int32_t flow) {
    TileList tiles;
    forEachFollower(state, flow,
                    [&](std::size_t row) { tiles.add(TickBox::around(state.x[row], state.y[row], 0)); });
    return std::move(tiles).sorted();
}

void addTilesAlong(Vec2 from, Vec2 to, std::vector<TileKey>& tiles) {
    const int steps = 1 + static_cast<int>(glm::distance(from, to) / (kTileSize / 2));
    for (int i = 0; i <= steps; ++i) {
        tiles.push_back(tileAt(glm::mix(from, to, static_cast<double>(i) / steps)));
    }
}

}  // namespace

bool isFollowed(const CrowdState& state, std::int32_t flow) {
    return std::ranges::any_of(state.crowds,
                               [&](const Crowd& crowd) { return crowd.flow == flow && crowd.units > 0; });
}

FlowFields::FlowFields(const Map& map, Terrain& terrain, const Workers& workers)
    : map_(&map), terrain_(&terrain), workers_(&workers) {}

bool FlowFields::refresh(const CrowdState& state, Progress* progress) {
    return std::ranges::all_of(state.crowds, [&](const Crowd& crowd) {
        return crowd.flow == kNoFlow || crowd.units == 0 || refreshOne(state, crowd.flow, progress);
    });
}

bool FlowFields::refreshOne(const CrowdState& state, std::int32_t flow, Progress* progress) {
    if (!refreshGround(state, flow, progress)) {
        return false;
    }
    Held& held = held_[flow];
    const std::span<const FlowJam> jams = jamsOf(state.flowJams, flow);
    if (!std::ranges::equal(held.jams, jams)) {
        held.jams.assign(jams.begin(), jams.end());
        if (!held.field->isSteeringRound(jams)) {
            held.field->beginSteering(jams);
        }
        held.field->finishSteering();
    }
    return true;
}

void FlowFields::reviewJams(CrowdState& state, std::int32_t flow) {
    if (state.flows[flow].jamsDueIn > 0) {
        return;
    }
    const std::vector<FlowJam> jams = measureJams(state, flow, (*this)[flow]);
    if (!std::ranges::equal(jams, jamsOf(state.flowJams, flow))) {
        replaceJams(state.comingJams, flow, jams);
        state.flows[flow].jamsDueIn =
            static_cast<std::int32_t>(1 + (*this)[flow].tileCount() / kTilesInAFrame);
    }
}

void FlowFields::workAhead(const CrowdState& state) {
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        if (state.flows[flow].jamsDueIn == 0 || !isFollowed(state, flow)) {
            continue;
        }
        FlowField& field = *held_[flow].field;
        if (const std::span<const FlowJam> jams = jamsOf(state.comingJams, flow);
            !field.isSteeringRound(jams)) {
            field.beginSteering(jams);
        }
        field.steerOn(state.flows[flow].jamsDueIn);
    }
}

void countDownToJams(CrowdState& state) {
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        std::int32_t& dueIn = state.flows[flow].jamsDueIn;
        if (std::exchange(dueIn, std::max(dueIn - 1, 0)) == 1) {
            replaceJams(state.flowJams, flow, jamsOf(state.comingJams, flow));
            replaceJams(state.comingJams, flow, {});
        }
    }
}

std::size_t FlowFields::tileCount(const CrowdState& state) const {
    std::size_t tiles = 0;
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        tiles += isFollowed(state, flow) ? (*this)[flow].tileCount() : 0;
    }
    return tiles;
}

bool FlowFields::refreshGround(const CrowdState& state, std::int32_t flow, Progress* progress) {
    held_.resize(state.flows.size());
    Held& held = held_[flow];
    CrowdFlow key = state.flows[flow];
    key.jamsDueIn = 0;
    const auto sources = std::ranges::equal_range(state.flowSources, flow, {}, &FlowSource::flow);
    if (held.field && held.flow == key && std::ranges::equal(held.sources, sources)) {
        return true;
    }
    held = {key, {sources.begin(), sources.end()}, {}, std::nullopt};
    const GoalShape goal = shapeOf(key.goal, *map_);
    const std::vector<TileKey> tiles = tilesFor(key, held.sources, goal);
    if (!terrain_->require(tiles, progress)) {
        return false;
    }
    held.field.emplace(terrain_->share(tiles), key, goal, *workers_);
    return true;
}

/// The straight ways from the sources and the ground around the goal, with a margin.
std::vector<TileKey> FlowFields::tilesFor(const CrowdFlow& flow, std::span<const FlowSource> sources,
                                          const GoalShape& goal) const {
    const Vec2 end = glm::clamp(Vec2(flow.goal.at), terrain_->extent().min, terrain_->extent().max);
    std::vector<TileKey> core;
    for (const FlowSource& source : sources) {
        addTilesAlong(centreOf(TileKey{source.x, source.y}), end, core);
    }
    const double gatherRadius = std::sqrt(flow.arrivalArea / kPi);
    if (const Bounds around = terrain_->clip(goal.bounds().grown(gatherRadius)); !around.empty()) {
        forEachTileIn(TickBox::of(around), [&](TileKey tile) {
            if (goal.leastDistanceFrom({centreOf(tile), centreOf(tile)}) < gatherRadius + kTileSize / 2) {
                core.push_back(tile);
            }
        });
    }
    sortAndDropRepeats(core);

    std::vector<TileKey> tiles;
    for (const TileKey tile : core) {
        const Bounds reach =
            terrain_->clip(Bounds{centreOf(tile), centreOf(tile)}.grown(flow.margin * kTileSize));
        if (!reach.empty()) {
            forEachTileIn(TickBox::of(reach), [&](TileKey near) { tiles.push_back(near); });
        }
    }
    sortAndDropRepeats(tiles);
    if (tiles.size() > kMostTiles) {
        std::ranges::stable_sort(tiles, {}, [&](TileKey tile) { return glm::distance(centreOf(tile), end); });
        tiles.resize(kMostTiles);
        std::ranges::sort(tiles);
    }
    return tiles;
}

bool FlowFields::plan(CrowdState& state, std::int32_t flow, Progress* progress) {
    std::erase_if(state.flowSources, [&](const FlowSource& source) { return source.flow == flow; });
    for (const TileKey tile : occupiedTiles(state, flow)) {
        state.flowSources.push_back({flow, tile.x, tile.y});
    }
    std::ranges::sort(state.flowSources);

    std::int32_t& margin = state.flows[flow].margin;
    while (refreshOne(state, flow, progress)) {
        // Doubling the margin at most trebles the tiles, and a field that is cut short might lose units.
        if (margin >= kWidestMargin || (*this)[flow].tileCount() > kMostTiles / 3 ||
            !anyInDoubt(state, flow)) {
            return true;
        }
        margin *= 2;
    }
    return false;
}

bool FlowFields::anyInDoubt(const CrowdState& state, std::int32_t flow) const {
    bool any = false;
    forEachFollower(state, flow, [&](std::size_t row) {
        any = any || (*this)[flow].near(state.x[row], state.y[row], state.z[row]).has(FlowCell::kDoubtful);
    });
    return any;
}

bool FlowFields::isOutgrown(const CrowdState& state, std::int32_t flow) const {
    const FlowField& field = (*this)[flow];
    return field.tileCount() < kMostTiles &&
           !std::ranges::all_of(occupiedTiles(state, flow), [&](TileKey tile) { return field.covers(tile); });
}

}  // namespace backlot::crowd
