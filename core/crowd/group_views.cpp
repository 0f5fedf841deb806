#include "core/crowd/group_views.h"

#include "core/crowd/stride.h"
#include "core/crowd/unit_state.h"

#include <map>

namespace backlot::crowd {
namespace {

/// Within this many metres of a point, a unit heads for the point itself and not along the cells.
constexpr float kLastStretch = 1.5F;

/// m/s above which a unit could cross a whole cell between two looks, so it reads its way in every frame.
constexpr float kFast = kCellSize / (kLookEvery * kFrameSeconds);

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
    CellFinder(CrowdState& state, const FlowFields& fields) : state_(state), fields_(fields) {}

    /// Sets the flow cells of a range of rows. That of a unit which has no way is zero.
    void read(std::size_t begin, std::size_t end) {
        for (std::size_t row = begin; row < end;) {
            row = readRun(row, end);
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

    /// Goes on while the rows are of one crowd and one tile, and returns where it stopped.
    std::size_t readRun(std::size_t row, std::size_t end) {
        const std::uint16_t crowd = state_.crowd[row];
        const Ticks firstX = state_.x[row];
        const Ticks firstY = state_.y[row];
        const Sheets sheets = sheetsOf(flowOf(row), tileAt(firstX, firstY));
        for (; row < end; ++row) {
            const Ticks x = state_.x[row];
            const Ticks y = state_.y[row];
            if (((x ^ firstX) | (y ^ firstY)) >> kTileBits != 0 || state_.crowd[row] != crowd) {
                break;
            }
            const int cell = cellAt(x, y);
            const std::size_t patch = std::size_t{state_.layer[row]} * kTilePatches + patchOf(cell);
            const FlowCell own =
                patch < sheets.patches.size() ? sheets.cells[sheets.patches[patch].nodeOf(cell)] : FlowCell();
            state_.flowCell[row] = own ? own.bits() : cellBeside(row).bits();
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

    CrowdState& state_;
    const FlowFields& fields_;
    std::array<Sheets, 16> recent_;
};

/// The number of groups wavers, and a buffer that outgrew its room would leave a hole as large as itself.
/// Room that is never written takes no memory.
template <class Item>
void resizeScratch(std::vector<Item>& buffer, std::size_t count) {
    if (count > buffer.capacity()) {
        buffer = std::vector<Item>();
        buffer.reserve(count + count / 4);
    }
    buffer.resize(count);
}

}  // namespace

void GroupViews::prepare(const CrowdState& state) {
    traits_.clear();
    kinds_.clear();
    anyFast_ = std::ranges::any_of(state.crowds, [](const Crowd& crowd) { return crowd.speed > kFast; });
    int shift = 0;
    float lastStretch = -1;
    std::map<std::tuple<float, Ticks, std::int32_t>, std::uint16_t> kinds;
    for (const Crowd& crowd : state.crowds) {
        traits_.push_back(traitsOf(crowd, state));
        kinds_.push_back(kinds
                             .try_emplace({crowd.radius, traits_.back().reach, crowd.precedence()},
                                          static_cast<std::uint16_t>(kinds.size()))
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
    resizeScratch(motions_, count);
    resizeScratch(builds_, count);
    resizeScratch(spots_, 3 * count);
    notes_.resize(groups);
    marks_.resize(groups);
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
void GroupViews::aimAtPoint(CrowdState& state, std::size_t group, std::size_t lane) {
    const std::size_t row = state.groupBegin(group) + lane;
    const Crowd& crowd = state.crowdAt(row);
    if (crowd.flow == kNoFlow) {
        return;
    }
    const auto cell = std::bit_cast<FlowCell>(state.flowCell[row]);
    const CrowdGoal goal = state.presentKeys.plans[crowd.flow].end();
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
    const std::uint16_t kind = kinds_[state.crowd[first]];
    marks_[group] = survey.marks | GroupMarks::likenessOf(kind, state.z[first]) |
                    GroupMarks::crowdOf(state.crowd[first], survey.oneCrowd);
    notes.lowestRank = std::numeric_limits<std::int16_t>::max();
    for (std::size_t row = first; row < (survey.oneCrowd ? first + 1 : state.groupEnds[group]); ++row) {
        const CrowdTraits& traits = traits_[state.crowd[row]];
        marks_[group] |= kinds_[state.crowd[row]] != kind ? GroupMarks::kMixed : 0;
        notes.team = areEnemies(notes.team, traits.team) ? kSeveral
                     : notes.team != 0                   ? notes.team
                                                         : traits.team;
        notes.lowestRank = std::min(notes.lowestRank, traits.rank);
        notes.highestRank = std::max(notes.highestRank, traits.rank);
    }
}

void GroupViews::gather(CrowdState& state, std::optional<Frame> frame, const FlowFields& fields,
                        const Kernels& kernels, const Workers& workers) {
    prepare(state);
    const auto needsCells = [&](std::size_t group) {
        bool needs = !frame || (group + *frame) % kLookEvery == 0;
        for (std::size_t row = state.groupBegin(group); anyFast_ && !needs && row < state.groupEnds[group];
             ++row) {
            needs = state.crowdAt(row).speed > kFast;
        }
        return needs;
    };
    workers.forChunks(state.groupEnds.size(), kGroupsInAChunk, [&](std::size_t begin, std::size_t end) {
        CellFinder finder(state, fields);
        // All are read before the first is used, since a vector load would stall on fresh stores of its
        // parts.
        for (std::size_t group = begin; group < end; ++group) {
            if (needsCells(group)) {
                finder.read(state.groupBegin(group), state.groupEnds[group]);
            }
        }
        for (std::size_t group = begin; group < end; ++group) {
            const GroupSurvey survey = kernels.gather(state, group, bodies_);
            reaches_.set(group, survey.reach);
            noteCrowds(state, group, survey);
            for (LaneBits lanes = survey.lastStretch; lanes != 0; lanes &= lanes - 1) {
                aimAtPoint(state, group, std::countr_zero(lanes));
            }
        }
    });
    reaches_.buildAbove();
}

}  // namespace backlot::crowd
