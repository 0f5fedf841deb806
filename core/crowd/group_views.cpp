#include "core/crowd/group_views.h"

#include "core/crowd/unit_state.h"

namespace backlot::crowd {
namespace {

/// Within this many metres of a point, a unit heads for the point itself and not along the cells.
constexpr float kLastStretch = 1.5F;

CrowdTraits traitsOf(const Crowd& crowd, const CrowdState& state) {
    const CrowdTuning& tuning = state.tuning;
    const float topStep = crowd.speed * float{kFrameSeconds};
    const float sensed = crowd.radius * std::max({tuning.pushRange, tuning.congestionRange, 1 - kClear}) / 2;
    const float braking = crowd.speed * tuning.headway / 2;
    return {.radius = crowd.radius,
            .topStep = topStep,
            .reach = toTicks(crowd.radius + std::max({sensed, braking, 1.05F * topStep + 0.02F})),
            .lastStretch = crowd.flow != kNoFlow ? kLastStretch + state.flows[crowd.flow].goal.reach : -1};
}

/// Finds the flow cells of units.
class CellFinder {
public:
    CellFinder(const CrowdState& state, const FlowFields& fields) : state_(state), fields_(fields) {}

    /// Finds where the cell of each row in a range is, and starts to fetch it.
    void locate(std::size_t begin, std::size_t end) {
        firstRow_ = begin;
        for (std::size_t row = begin; row < end;) {
            row = locateRun(row, end);
        }
    }

    /// The bits of the cells of a group whose rows have been located. They are zero for a unit that has no
    /// way.
    void read(std::size_t group, std::int32_t* bits) const {
        const std::size_t end = state_.groupEnds[group];
        for (std::size_t row = state_.groupBegin(group); row < end; ++row) {
            const FlowCell own = *located_[row - firstRow_];
            *bits++ = own ? own.bits() : cellBeside(row).bits();
        }
    }

private:
    struct Sheets {
        std::int32_t flow = kNoFlow;
        TileKey tile;
        std::span<const FlowCell> cells;
    };

    /// Goes on while the rows are of one flow and one tile, and returns where it stopped.
    std::size_t locateRun(std::size_t row, std::size_t end) {
        static constexpr FlowCell kNoCell;
        const std::int32_t flow = flowOf(row);
        const Ticks firstX = state_.x[row];
        const Ticks firstY = state_.y[row];
        const std::span<const FlowCell> cells = cellsOf(flow, tileAt(firstX, firstY));
        for (const FlowCell** cell = &located_[row - firstRow_]; row < end; ++row, ++cell) {
            const Ticks x = state_.x[row];
            const Ticks y = state_.y[row];
            if (((x ^ firstX) | (y ^ firstY)) >> kTileBits != 0 || flowOf(row) != flow) {
                break;
            }
            const std::size_t index = std::size_t{state_.layer[row]} * kTileCells + cellAt(x, y);
            *cell = index < cells.size() ? &cells[index] : &kNoCell;
            __builtin_prefetch(*cell, 0, 2);
        }
        return row;
    }

    std::int32_t flowOf(std::size_t row) const { return state_.crowds[state_.crowd[row]].flow; }

    std::span<const FlowCell> cellsOf(std::int32_t flow, TileKey tile) {
        if (flow == kNoFlow) {
            return {};
        }
        Sheets& recent = recent_[(slotOf<2>(tile) + 4 * flow) % recent_.size()];
        if (recent.flow != flow || recent.tile != tile) {
            recent = {flow, tile, fields_[flow].cellsOf(tile)};
        }
        return recent.cells;
    }

    FlowCell cellBeside(std::size_t row) const {
        const std::int32_t flow = flowOf(row);
        return flow != kNoFlow ? fields_[flow].near(state_.x[row], state_.y[row], state_.z[row]) : FlowCell();
    }

    const CrowdState& state_;
    const FlowFields& fields_;
    std::array<Sheets, 16> recent_;
    std::size_t firstRow_ = 0;
    std::array<const FlowCell*, kGroupsInAChunk * kBatch> located_;
};

}  // namespace

void GroupViews::prepare(const CrowdState& state) {
    traits_.clear();
    int shift = 0;
    for (const Crowd& crowd : state.crowds) {
        traits_.push_back(traitsOf(crowd, state));
        while (traits_.back().reach >> shift > Spots::kLongestReach) {
            ++shift;
        }
    }
    const std::size_t groups = state.groupEnds.size();
    const std::size_t nobody = groups * kBatch;
    const std::size_t count = nobody + kBatch;
    places_.resize(count);
    motions_.resize(count);
    spots_.resize(3 * count);
    notes_.resize(groups);
    reaches_.resize(groups);
    places_[nobody] = {.z = std::numeric_limits<float>::max()};
    motions_[nobody] = {};
    bodies_ = {.traits = traits_.data(),
               .places = places_.data(),
               .motions = motions_.data(),
               .spots = {shift, spots_.data(), &spots_[count], &spots_[2 * count]},
               .notes = notes_.data(),
               .nobody = static_cast<std::uint32_t>(nobody)};
}

/// Near a point, and where the field has no answer, a unit heads straight for its goal.
void GroupViews::aimAtPoint(CrowdState& state, std::size_t group, std::size_t lane, FlowCell cell) {
    const std::size_t row = state.groupBegin(group) + lane;
    const Crowd& crowd = state.crowds[state.crowd[row]];
    const CrowdGoal& goal = state.flows[crowd.flow].goal;
    if (cell && (cell.has(FlowCell::kCutOff) || goal.building >= 0)) {
        return;
    }
    const Vec2 between = Vec2(goal.at) - Vec2(state.positionAt(row));
    motions_[group * kBatch + lane].wayX = static_cast<float>(unitOr(between).x);
    motions_[group * kBatch + lane].wayY = static_cast<float>(unitOr(between).y);
    state.toGo[row] = static_cast<float>(glm::length(between));
    const LaneBits atEnd = state.toGo[row] <= goal.reach + crowd.radius + float{kCellSize} ? 1 : 0;
    notes_[group].atEnd = (notes_[group].atEnd & ~(1U << lane)) | atEnd << lane;
}

void GroupViews::gather(CrowdState& state, const FlowFields& fields, const Kernels& kernels,
                        const Workers& workers) {
    prepare(state);
    workers.forChunks(state.groupEnds.size(), kGroupsInAChunk, [&](std::size_t begin, std::size_t end) {
        CellFinder finder(state, fields);
        finder.locate(state.groupBegin(begin), state.groupEnds[end - 1]);
        // All are read before the first is used, since a vector load would stall on fresh stores of its
        // parts.
        std::array<Batch<std::int32_t>, kGroupsInAChunk> cells{};
        for (std::size_t group = begin; group < end; ++group) {
            finder.read(group, cells[group - begin].data());
        }
        for (std::size_t group = begin; group < end; ++group) {
            const std::int32_t* own = cells[group - begin].data();
            const GroupSurvey survey = kernels.gather(state, group, own, bodies_);
            reaches_.set(group, survey.reach);
            for (LaneBits lanes = survey.lastStretch; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                aimAtPoint(state, group, lane, std::bit_cast<FlowCell>(own[lane]));
            }
        }
    });
    reaches_.buildAbove();
}

}  // namespace backlot::crowd
