#pragma once

#include "core/crowd/crowd_state.h"
#include "core/crowd/flow/field_making.h"

namespace backlot::crowd {

/// The flow fields of a world, each remade when the world's key for it is not the one that it was made from.
class FlowFields {
public:
    /// The terrain must outlive it.
    explicit FlowFields(Terrain& terrain) : terrain_(&terrain) {}

    /// Makes the field of each flow that a crowd follows match the state. False if cancelled.
    bool refresh(const CrowdState& state, Progress* progress = nullptr);
    bool refresh(const CrowdState& state, std::int32_t flow, Progress* progress = nullptr);

    /// Valid from one refresh to the next.
    const FlowField& operator[](std::size_t flow) const { return *held_[flow].present->field; }

    /// Makes a key the coming one of a flow, and sets when it is due: the more work its field is, the later.
    void order(CrowdState& state, std::int32_t flow, const FlowKey& key) const;

    /// Does this frame's share of the work for the fields that are coming, which refresh would else do all at
    /// once when they are due. It changes no result, and reads no unit's row.
    void workAhead(const CrowdState& state);

    /// Of the fields that crowds follow.
    std::size_t nodeCount(const CrowdState& state) const;

private:
    /// A field, and the chore that makes it. The chore refers to the other members.
    struct Making {
        FlowKey key;
        std::optional<FlowField> field;
        Chore chore;
        std::size_t effort = 0;  ///< As estimated.
    };

    struct Held {
        std::unique_ptr<Making> present;
        std::unique_ptr<Making> coming;
    };

    std::unique_ptr<Making> begin(const Held& held, FlowKey key) const;
    std::size_t effortOf(const Making& present, const FlowKey& key) const;

    Terrain* terrain_;
    std::vector<Held> held_;
};

/// Calls `visit(row)` for each unit that follows a flow.
template <class Visit>
void forEachFollower(const CrowdState& state, std::int32_t flow, const Visit& visit) {
    for (std::size_t row = 0; row < state.size(); ++row) {
        if (state.crowdAt(row).flow == flow) {
            visit(row);
        }
    }
}

/// Whether any crowd that has units, or will have, follows a flow.
bool isFollowed(const CrowdState& state, std::int32_t flow);

}  // namespace backlot::crowd
