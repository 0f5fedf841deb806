#pragma once

#include "core/crowd/crowd_state.h"
#include "core/crowd/flow/flow_field.h"
#include "core/crowd/ground/terrain.h"

namespace backlot::crowd {

/// The flow fields of a world, each remade when the world's key for it is not the one that it was made from.
class FlowFields {
public:
    /// 2 km². Beyond the tiles nearest its goal, units walk straight towards it.
    static constexpr std::size_t kMostTiles = 2048;

    /// All three must outlive it.
    FlowFields(const Map& map, Terrain& terrain, const Workers& workers);

    /// Makes the field of each flow that a crowd follows match the state. False if cancelled.
    bool refresh(const CrowdState& state, Progress* progress = nullptr);

    /// Valid from one refresh to the next.
    const FlowField& operator[](std::size_t flow) const { return *held_[flow].field; }

    /// Sets the key of a flow so that its field covers its units, and widens it while that may find a way for
    /// those that are cut off. False if cancelled.
    bool plan(CrowdState& state, std::int32_t flow, Progress* progress = nullptr);

    /// Whether units have left the tiles of a flow's field, and it could cover more.
    bool isOutgrown(const CrowdState& state, std::int32_t flow) const;

    /// Measures the jams of a flow, and sets when they are due: the larger its field, the later.
    void reviewJams(CrowdState& state, std::int32_t flow);

    /// Does this frame's share of the work for jams that are coming, which refresh would else do all at once
    /// when they are due. It changes no result, and reads no unit's row.
    void workAhead(const CrowdState& state);

    /// Of the fields that crowds follow.
    std::size_t tileCount(const CrowdState& state) const;

private:
    struct Held {
        CrowdFlow flow;
        std::vector<FlowSource> sources;
        std::vector<FlowJam> jams;
        std::optional<FlowField> field;
    };

    bool refreshGround(const CrowdState& state, std::int32_t flow, Progress* progress);
    bool refreshOne(const CrowdState& state, std::int32_t flow, Progress* progress);
    std::vector<TileKey> tilesFor(const CrowdFlow& flow, std::span<const FlowSource> sources,
                                  const GoalShape& goal) const;
    bool anyInDoubt(const CrowdState& state, std::int32_t flow) const;

    const Map* map_;
    Terrain* terrain_;
    const Workers* workers_;
    std::vector<Held> held_;
};

/// Ends a frame: jams that are due enter the keys of their flows.
void countDownToJams(CrowdState& state);

/// Calls `visit(row)` for each unit that follows a flow.
template <class Visit>
void forEachFollower(const CrowdState& state, std::int32_t flow, const Visit& visit) {
    for (std::size_t row = 0; row < state.size(); ++row) {
        if (state.crowds[state.crowd[row]].flow == flow) {
            visit(row);
        }
    }
}

/// Whether any crowd that has units follows a flow.
bool isFollowed(const CrowdState& state, std::int32_t flow);

}  // namespace backlot::crowd
