#include "core/crowd/group_views.h"

#include "core/crowd/stride.h"
#include "core/crowd/unit_state.h"

#include <map>

namespace backlot::crowd {
namespace {

/// Within this many metres of a point, a unit heads for the point itself and not along the cells.
constexpr float kLastStretch = 1.5F;

CrowdTraits traitsOf(const Crowd& crowd, const CrowdState& state) {
    const CrowdTuning& tuning = state.tuning;
    const float topStep = crowd.speed * float{kFrameSeconds};
    const float sensed =
        std::max(crowd.radius * std::max({tuning.pushRange, tuning.congestionRange, 1 - kClear}),
                 roomToStride(crowd.radius, tuning.strideRoom)) /
        2;
    const float braking = crowd.speed * tuning.headway / 2;
    return {.radius = crowd.radius,
            .topStep = topStep,
            .reach = toTicks(crowd.radius + std::max({sensed, braking, 1.05F * topStep + 0.02F})),
            .rank = static_cast<std::int16_t>(crowd.precedence()),
            .team = static_cast<std::int16_t>(crowd.team)};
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
    /// One tile of one field.
    struct Sheets {
        std::int32_t flow = kNoFlow;
        TileKey tile;
        std::span<const FloorGraph::Patch> patches;
        const FlowCell* cells = nullptr;
    };

    /// Goes on while the rows are of one flow and one tile, and returns where it stopped.
    std::size_t locateRun(std::size_t row, std::size_t end) {
        static constexpr FlowCell kNoCell;
        const std::int32_t flow = flowOf(row);
        const Ticks firstX = state_.x[row];
        const Ticks firstY = state_.y[row];
        const Sheets sheets = sheetsOf(flow, tileAt(firstX, firstY));
        for (const FlowCell** found = &located_[row - firstRow_]; row < end; ++row, ++found) {
            const Ticks x = state_.x[row];
            const Ticks y = state_.y[row];
            if (((x ^ firstX) | (y ^ firstY)) >> kTileBits != 0 || flowOf(row) != flow) {
                break;
            }
            const int cell = cellAt(x, y);
            const std::size_t patch = std::size_t{state_.layer[row]} * kTilePatches + patchOf(cell);
            *found =
                patch < sheets.patches.size() ? sheets.cells + sheets.patches[patch].nodeOf(cell) : &kNoCell;
        }
        return row;
    }

    std::int32_t flowOf(std::size_t row) const { return state_.crowdAt(row).flow; }

    Sheets sheetsOf(std::int32_t flow, TileKey key) {
        if (flow == kNoFlow) {
            return {};
        }
        Sheets& recent = recent_[(slotOf<2>(key) + 4 * flow) % recent_.size()];
        if (recent.flow != flow || recent.tile != key) {
            const FloorGraph& graph = fields_[flow].graph();
            const FloorGraph::Tile* tile = graph.find(key);
            recent = {flow, key,
                      tile != nullptr ? graph.patchesOf(*tile) : std::span<const FloorGraph::Patch>(),
                      fields_[flow].cells().data()};
        }
        return recent;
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
    kinds_.clear();
    int shift = 0;
    float lastStretch = -1;
    std::map<std::pair<float, std::int32_t>, std::int16_t> kinds;
    for (const Crowd& crowd : state.crowds) {
        traits_.push_back(traitsOf(crowd, state));
        kinds_.push_back(
            kinds.try_emplace({crowd.radius, crowd.precedence()}, static_cast<std::int16_t>(kinds.size()))
                .first->second);
        while (traits_.back().reach >> shift > Spots::kLongestReach) {
            ++shift;
        }
        if (crowd.flow != kNoFlow) {
            lastStretch =
                std::max(lastStretch, kLastStretch + state.presentKeys.plans[crowd.flow].goal.reach);
        }
    }
    const std::size_t groups = state.groupEnds.size();
    const std::size_t nobody = groups * kBatch;
    const std::size_t count = nobody + kBatch;
    motions_.resize(count);
    builds_.resize(count);
    spots_.resize(3 * count);
    notes_.resize(groups);
    reaches_.resize(groups);
    // No unit stands within 5 km of this, and no difference from it overflows.
    motions_[nobody] = {.x = toTicks(kCrowdExtent) + (5000 << kTickBits)};
    builds_[nobody] = {};
    bodies_ = {.traits = traits_.data(),
               .motions = motions_.data(),
               .builds = builds_.data(),
               .spots = {shift, spots_.data(), &spots_[count], &spots_[2 * count]},
               .notes = notes_.data(),
               .nobody = static_cast<std::uint32_t>(nobody),
               .lastStretch = lastStretch};
}

/// Near a point, and where the field has no answer, a unit heads straight for its goal.
void GroupViews::aimAtPoint(CrowdState& state, std::size_t group, std::size_t lane, FlowCell cell) {
    const std::size_t row = state.groupBegin(group) + lane;
    const Crowd& crowd = state.crowdAt(row);
    if (crowd.flow == kNoFlow) {
        return;
    }
    const CrowdGoal& goal = state.presentKeys.plans[crowd.flow].goal;
    if (cell &&
        (cell.has(FlowCell::kCutOff) || goal.building >= 0 || cell.toGo() > kLastStretch + goal.reach)) {
        return;
    }
    const Vec2 between = Vec2(goal.at) - Vec2(state.positionAt(row));
    motions_[group * kBatch + lane].way = FlowCell::bitsOfWay(Vec2f(between));
    state.toGo[row] = static_cast<float>(glm::length(between));
    const LaneBits atEnd = state.toGo[row] <= goal.reach + crowd.radius + float{kCellSize} ? 1 : 0;
    notes_[group].atEnd = (notes_[group].atEnd & ~(1U << lane)) | atEnd << lane;
}

void GroupViews::noteCrowds(const CrowdState& state, std::size_t group, const GroupSurvey& survey) {
    GroupNotes& notes = notes_[group];
    const std::size_t first = state.groupBegin(group);
    notes.kind = survey.level ? kinds_[state.crowd[first]] : kSeveral;
    notes.lowestRank = std::numeric_limits<std::int16_t>::max();
    for (std::size_t row = first; row < (survey.oneCrowd ? first + 1 : state.groupEnds[group]); ++row) {
        const CrowdTraits& traits = traits_[state.crowd[row]];
        notes.kind = kinds_[state.crowd[row]] == notes.kind ? notes.kind : kSeveral;
        notes.team = areEnemies(notes.team, traits.team) ? kSeveral
                     : notes.team != 0                   ? notes.team
                                                         : traits.team;
        notes.lowestRank = std::min(notes.lowestRank, traits.rank);
        notes.highestRank = std::max(notes.highestRank, traits.rank);
    }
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
            noteCrowds(state, group, survey);
            for (LaneBits lanes = survey.lastStretch; lanes != 0; lanes &= lanes - 1) {
                const int lane = std::countr_zero(lanes);
                aimAtPoint(state, group, lane, std::bit_cast<FlowCell>(own[lane]));
            }
        }
    });
    reaches_.buildAbove();
}

}  // namespace backlot::crowd
