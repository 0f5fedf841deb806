#pragma once

#include "core/crowd/flow/flow_fields.h"
#include "core/crowd/kernels/kernels.h"

namespace backlot::crowd {

/// The first pass of a step: every group as it stands, with the way of each unit looked up. The second pass
/// reads only this of other groups, so it can write the columns in place and in any order. It is scratch.
class GroupViews {
public:
    GroupViews() = default;
    GroupViews(const GroupViews&) = delete;
    GroupViews& operator=(const GroupViews&) = delete;

    /// Also sets how far each unit has to go. The fields must have been refreshed for this state. Groups
    /// read their fields when they look around, and with no frame all do.
    void gather(CrowdState& state, std::optional<Frame> frame, const FlowFields& fields,
                const Kernels& kernels, const Workers& workers);

    const Bodies& bodies() const { return bodies_; }
    /// A unit vector, or zero for a unit that has no way.
    Vec2f wayOf(std::size_t body) const { return FlowCell::wayOfBits(motions_[body].way); }
    const GroupNotes& notesOf(std::size_t group) const { return notes_[group]; }
    /// See GroupMarks.
    std::uint64_t marksOf(std::size_t group) const { return marks_[group]; }
    /// For each group, a box around what its units can touch or sense.
    const BoxTree& reaches() const { return reaches_; }

private:
    void prepare(const CrowdState& state);
    void noteCrowds(const CrowdState& state, std::size_t group, const GroupSurvey& survey);
    void aimAtPoint(CrowdState& state, std::size_t group, std::size_t lane);

    Bodies bodies_;  ///< It points into the vectors below.
    std::vector<CrowdTraits> traits_;
    bool anyFast_ = false;
    std::vector<std::uint16_t> kinds_;  ///< By crowd.
    std::vector<BodyMotion> motions_;
    std::vector<BodyBuild> builds_;
    std::vector<std::int16_t> spots_;
    std::vector<GroupNotes> notes_;
    std::vector<std::uint64_t> marks_;
    BoxTree reaches_;
};

}  // namespace backlot::crowd
