#include "core/crowd/flow/flow_fields.h"

namespace backlot::crowd {
namespace {

/// A field is given a frame for each share of this much effort, so that no frame bears much.
constexpr std::size_t kEffortInAFrame = 6'000;

/// A new goal or wall is waited for, as jams are not, so its field takes shares this many times as large.
constexpr std::size_t kHasteOfNewGround = 3;

/// Frames; a field that would take longer takes larger shares.
constexpr std::size_t kLongestWait = 3 * kFramesPerSecond;

}  // namespace

bool isFollowed(const CrowdState& state, std::int32_t flow) {
    return std::ranges::any_of(state.crowds,
                               [&](const Crowd& crowd) { return crowd.flow == flow && crowd.lasts(); });
}

std::unique_ptr<FlowFields::Making> FlowFields::begin(const Held& held, FlowKey key) const {
    auto making = std::make_unique<Making>(std::move(key));
    const bool known = held.present && held.present->key.hasGroundOf(making->key);
    making->chore =
        makeField(making->key, *terrain_, known ? held.present->field->ground() : nullptr, making->field);
    return making;
}

bool FlowFields::refresh(const CrowdState& state, Progress* progress) {
    return std::ranges::all_of(state.crowds, [&](const Crowd& crowd) {
        return crowd.flow == kNoFlow || !crowd.lasts() || refresh(state, crowd.flow, progress);
    });
}

bool FlowFields::refresh(const CrowdState& state, std::int32_t flow, Progress* progress) {
    held_.resize(state.flows.size());
    Held& held = held_[flow];
    if (held.present && state.presentKeys.holds(flow, held.present->key)) {
        return true;
    }
    if (!held.coming || !state.presentKeys.holds(flow, held.coming->key)) {
        held.coming = begin(held, state.presentKeys.of(flow));
        // The chore would bake them one by one.
        if (!terrain_->require(tilesFor(held.coming->key, *terrain_), progress)) {
            return false;
        }
    }
    held.coming->chore.finish();
    held.present = std::move(held.coming);
    for (const FloorGraph::Tile& tile : held.present->field->graph().tiles()) {
        terrain_->keep(tile.raster);
    }
    return true;
}

/// It goes by the present field alone, and never by what is cached, since it decides a frame.
std::size_t FlowFields::effortOf(const Making& present, const FlowKey& key) const {
    const FloorGraph& graph = present.field->graph();
    if (present.key.hasGroundOf(key)) {
        return graph.size() * kEffortOfSteering;
    }
    constexpr std::size_t kNodesInANewTile = std::size_t{4} * kTilePatches;
    std::size_t nodes = 0;
    std::size_t fresh = 0;
    for (const TileKey place : tilesFor(key, *terrain_)) {
        const FloorGraph::Tile* tile = graph.find(place);
        nodes += tile != nullptr ? tile->endNode - tile->firstNode : kNodesInANewTile;
        fresh += tile != nullptr ? 0 : 1;
    }
    return nodes * (kEffortOfGround + kEffortOfSteering) + fresh * kEffortOfBaking;
}

void FlowFields::order(CrowdState& state, std::int32_t flow, const FlowKey& key) const {
    state.comingKeys.set(flow, key);
    const Making& present = *held_[flow].present;
    const std::size_t share = kEffortInAFrame * (present.key.hasGroundOf(key) ? 1 : kHasteOfNewGround);
    state.flows[flow].dueIn =
        static_cast<std::int32_t>(std::min(1 + effortOf(present, key) / share, kLongestWait));
}

void FlowFields::workAhead(const CrowdState& state) {
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        const std::int32_t dueIn = state.flows[flow].dueIn;
        if (dueIn == 0 || !isFollowed(state, flow)) {
            continue;
        }
        Held& held = held_[flow];
        if (!held.coming || !state.comingKeys.holds(flow, held.coming->key)) {
            held.coming = begin(held, state.comingKeys.of(flow));
            held.coming->effort = effortOf(*held.present, held.coming->key);
        }
        Chore& chore = held.coming->chore;
        const std::size_t left = held.coming->effort - std::min(held.coming->effort, chore.spent());
        chore.workUpTo(chore.spent() + std::max(left / dueIn, kEffortInAFrame));
    }
}

std::size_t FlowFields::nodeCount(const CrowdState& state) const {
    std::size_t nodes = 0;
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        nodes += isFollowed(state, flow) ? (*this)[flow].graph().size() : 0;
    }
    return nodes;
}

}  // namespace backlot::crowd
