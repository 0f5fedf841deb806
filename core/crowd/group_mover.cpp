#include "core/crowd/group_mover.h"

#include "core/base/random.h"

namespace backlot::crowd {
namespace {

/// A group with nothing stirring near it is moved only once in this many frames, in case a unit was taken
/// away.
constexpr std::size_t kWakeEvery = 5 * kLookEvery;

/// The pressure with which a unit asks those in its queue to let it through.
constexpr float kShove = 0.1F;

/// How many groups ahead their memory is asked for. A step reads too many lists at once for the processor to
/// see that each is read in order.
constexpr std::size_t kFetchAhead = 3;

// GCC takes a function that only prefetches for one with no effect, and drops it unless it is inlined.

template <class... Columns>
[[gnu::always_inline]] inline void fetchRow(std::size_t row, const Columns&... columns) {
    (__builtin_prefetch(columns.data() + row), ...);
}

[[gnu::always_inline]] inline void fetchRows(const CrowdState& state, std::size_t group) {
    fetchRow(state.groupBegin(std::min(group, state.groupEnds.size() - 1)), state.x, state.y, state.z,
             state.stepX, state.stepY, state.facingX, state.facingY, state.congestion, state.stride,
             state.sideStep, state.pressure, state.stalled, state.toGo, state.state, state.crowd);
}

[[gnu::always_inline]] inline void fetchBodies(const Bodies& bodies, std::size_t group) {
    constexpr std::size_t kInALine = 64 / sizeof(BodyMotion);
    const std::size_t first = std::min<std::size_t>(group * kBatch, bodies.nobody);
    for (std::size_t body = first; body < first + kBatch; body += kInALine) {
        __builtin_prefetch(bodies.builds + body);
        __builtin_prefetch(bodies.motions + body);
    }
    __builtin_prefetch(bodies.spots.x + first);
    __builtin_prefetch(bodies.spots.y + first);
    __builtin_prefetch(bodies.spots.reach + first);
}

bool hasMoved(const CrowdState& state, std::size_t row) {
    return (state.stepX[row] | state.stepY[row]) != 0;
}

bool hasCrowdAsGoal(const CrowdState& state) {
    return std::ranges::any_of(
        state.flows, [](const CrowdFlow& flow) { return flow.goal.entity.kind() == EntityKind::Crowd; });
}

}  // namespace

GroupMover::GroupMover(CrowdState& state, Frame frame, const GroupViews& views, const Terrain& terrain,
                       const Obstacles& obstacles, const Kernels& kernels, Standoffs& standoffs)
    : state_(state), views_(views), terrain_(terrain), obstacles_(obstacles), kernels_(kernels),
      standoffs_(standoffs),
      turn_(static_cast<float>(std::tan(toRadians(state.tuning.turnRate * kFrameSeconds)))), frame_(frame),
      crowdIsGoal_(hasCrowdAsGoal(state)), groupFinder_(views.reaches(), kernels),
      obstacleFinder_(obstacles.boxes, kernels), wallFinder_(kernels) {}

GroupMover::Company GroupMover::findCompany(std::size_t group, const TickBox& box) {
    const std::span<const std::uint32_t> near = groupFinder_.find(box);
    const std::size_t sampled = std::min(near.size(), otherGroups_.size());
    const std::uint64_t own = views_.marksOf(group);
    std::uint64_t marks = own;
    std::uint64_t differences = 0;
    std::size_t count = 0;
    for (std::size_t i = 0; i < sampled; ++i) {
        const std::uint32_t other = near[sampled < near.size() ? i * near.size() / kMostNeighbourGroups : i];
        marks |= views_.marksOf(other);
        differences |= views_.marksOf(other) ^ own;
        otherGroups_[count] = other;
        count += other != group ? 1 : 0;
    }
    Company company{.others = {otherGroups_.data(), count},
                    .anySettled = (marks & GroupMarks::kSettled) != 0,
                    .calm = (marks & GroupMarks::kStirring) == 0,
                    .alike = ((marks & GroupMarks::kMixed) | (differences & GroupMarks::kLikeness)) == 0,
                    .anyPressure = (marks & GroupMarks::kPressed) != 0,
                    .oneCrowd =
                        ((marks & GroupMarks::kSeveralCrowds) | (differences & GroupMarks::kCrowd)) == 0};
    const auto isLower = [&](std::size_t other) {
        return views_.notesOf(other).lowestRank < views_.notesOf(group).highestRank;
    };
    company.ranksDiffer = !company.alike && (isLower(group) || std::ranges::any_of(company.others, isLower));
    return company;
}

/// Not cleared, since the kernel writes each before it reads it.
Limit* GroupMover::roomForLimits(std::size_t count) {
    if (count > limitCount_) {
        limitCount_ = 2 * count;
        limits_ = std::make_unique_for_overwrite<Limit[]>(limitCount_);
    }
    return limits_.get();
}

inline const Raster& GroupMover::rasterOf(TileKey tile) {
    const Raster*& recent = recentRasters_[slotOf<4>(tile)];
    if (recent == nullptr || recent->key != tile) {
        recent = terrain_.find(tile);
    }
    return *recent;
}

/// Returns whether the box lies on one flat floor, where no step changes a unit's height or layer.
bool GroupMover::findWalls(const TickBox& box) {
    nearWalls_.clear();
    if (openGround_.contains(box)) {
        return true;
    }
    const std::optional<float> level = rasterOf(tileAt(box.minX, box.minY)).level;
    bool flat = level.has_value();
    bool open = true;
    forEachTileIn(box, [&](TileKey tile) {
        const Raster& raster = rasterOf(tile);
        flat = flat && raster.level == level;
        open = open && raster.walls.empty();
        for (const std::uint32_t index : wallFinder_.find(raster.wallBoxes, box)) {
            nearWalls_.push_back(raster.walls[index]);
        }
    });
    if (flat && open) {
        openGround_ = tilesAround(box);
    }
    return flat;
}

void GroupMover::findObstacles(const TickBox& box) {
    nearObstacles_.clear();
    for (const std::uint32_t index : obstacleFinder_.find(box)) {
        nearObstacles_.push_back(obstacles_.list[index]);
    }
}

/// Sets the unit's height and layer for a point, if its floor reaches there.
inline bool GroupMover::findFooting(std::size_t row, Ticks x, Ticks y) {
    const Raster& raster = rasterOf(tileAt(x, y));
    if (const int layer = raster.layerAt(cellAt(x, y), state_.z[row]); layer >= 0) {
        state_.z[row] = raster.at(layer, cellAt(x, y)).heightAt(x, y);
        state_.layer[row] = static_cast<std::uint8_t>(layer);
        return true;
    }
    const std::optional<float> height = terrain_.floorBeside(x, y, state_.z[row]);
    if (height) {
        state_.z[row] = *height;
        state_.layer[row] = kNoLayer;
    }
    return height.has_value();
}

/// Walls and ledges keep a unit on its floor. Should one be missing, it takes its step back, which breaks no
/// limit.
void GroupMover::followFloors(std::size_t group) {
    for (std::size_t row = state_.groupBegin(group); row < state_.groupEnds[group]; ++row) {
        if (hasMoved(state_, row) && !findFooting(row, state_.x[row], state_.y[row])) {
            state_.x[row] -= std::exchange(state_.stepX[row], 0);
            state_.y[row] -= std::exchange(state_.stepY[row], 0);
        }
    }
}

/// Notes what stands in the way of a stalled unit, and returns whether the unit shoves.
inline bool GroupMover::lookAtBlocker(std::size_t group, std::size_t lane, std::size_t row,
                                      const Company& company, Situation& unit) const {
    const bool mayShove = !isSettled(unit.before) && (!unit.gathering || !unit.nearRest);
    // Those at the head of a queue take turns, which breaks an arch across a gate.
    const bool hasTurn = mayShove && unit.stalled >= kShoveAfter &&
                         Random(0, state_.idAt(row), frame_ / kFramesPerSecond, "shove").below(3) == 0;
    // In the midst of its own queue, who is ahead matters only to one that would shove.
    const bool inQueue = company.oneCrowd && !company.anySettled && !crowdIsGoal_;
    if ((inQueue && !hasTurn) || met_.blockage[lane] <= kBlocked) {
        return hasTurn;
    }
    const auto theirs = std::size_t{candidates_[met_.blocker[lane] / sizeof(BodyMotion)]};
    const std::size_t theirGroup = theirs / kBatch;
    const std::size_t theirLane = theirs % kBatch;
    const std::uint16_t theirCrowd = state_.crowd[state_.groupBegin(theirGroup) + theirLane];
    const std::int32_t flow = state_.crowds[state_.crowd[row]].flow;
    if (state_.flows[flow].goal.entity == crowdId(theirCrowd)) {
        unit.atEnd = true;
        return false;
    }
    unit.behindSettled = hasLane(views_.notesOf(theirGroup).settled, theirLane);
    unit.behindGathered =
        state_.crowds[theirCrowd].flow == flow && hasLane(views_.notesOf(theirGroup).gathered, theirLane);
    if (!company.oneCrowd && unit.stalled >= kInsistAfter && !unit.gathering &&
        isStandoff(state_, row, theirCrowd, unit.behindSettled) &&
        (unit.behindSettled || glm::dot(views_.wayOf(group * kBatch + lane), views_.wayOf(theirs)) < 0.5F)) {
        standoffs_.reportBlocked(state_.crowd[row], row, theirCrowd);
    }
    if (unit.behindSettled || !hasTurn) {
        return false;
    }
    const BodyMotion& own = views_.bodies().motions[group * kBatch + lane];
    const BodyMotion& other = views_.bodies().motions[theirs];
    return glm::dot(Vec2f(other.x - own.x, other.y - own.y), views_.wayOf(theirs)) <= 0;
}

void GroupMover::updateState(std::size_t group, std::size_t lane, std::size_t row, const Company& company) {
    const CrowdTuning& tuning = state_.tuning;
    const Crowd& crowd = state_.crowds[state_.crowd[row]];
    Situation unit{.before = state_.state[row],
                   .atEnd = hasLane(views_.notesOf(group).atEnd, lane),
                   .gathering = hasLane(views_.notesOf(group).gathering, lane),
                   .cutOff = hasLane(views_.notesOf(group).cutOff, lane),
                   .hasWay = crowd.hasWay(),
                   .stacked = met_.overlap[lane] > kDeepOverlap,
                   .pressed = state_.pressure[row] > 0,
                   .moved = hasMoved(state_, row),
                   .nearRest = company.anySettled || !nearObstacles_.empty(),
                   .roomAhead = met_.blockage[lane] < (state_.toGo[row] < kNearEnd ? kClearNearEnd : kClear)};
    unit.stalled = unit.hasWay && !unit.stacked && !isEngaged(unit.before) ? state_.stalled[row] : 0;
    const bool waits = unit.stalled >= kQueuingAfter && (!isSettled(unit.before) || !unit.gathering);
    const bool shoves = waits && lookAtBlocker(group, lane, row, company, unit);
    unit.insists = crowd.hasRightOfWay;
    const UnitState next = nextState(unit, tuning);
    state_.stalled[row] = isSettled(unit.before) && !isSettled(next) ? 0 : unit.stalled;
    state_.pressure[row] = std::max(state_.pressure[row], shoves ? kShove : 0);
    state_.state[row] = next;
}

void GroupMover::move(std::size_t group) {
    const TickBox box = views_.reaches().at(group);
    findObstacles(box);
    const Company company = findCompany(group, box);
    if (company.calm && nearObstacles_.empty() && (group + frame_) % kWakeEvery != 0) {
        return;
    }
    fetchRows(state_, group + kFetchAhead);
    // The last is in the strip to the north, which this pass has not yet read.
    fetchBodies(views_.bodies(), (company.others.empty() ? group : company.others.back()) + kFetchAhead);
    const bool looksAround = (group + frame_) % kLookEvery == 0;
    if (looksAround) {
        // A unit's id decides its turn to shove, and nothing else in a step reads it.
        fetchRow(state_.groupBegin(group), state_.serial);
        fetchRow(state_.groupEnds[group] - 1, state_.serial);
    }
    const bool flat = findWalls(box);
    // The cells under the units arrive while the kernel runs.
    for (std::size_t row = state_.groupBegin(group); !flat && row < state_.groupEnds[group]; ++row) {
        const Ticks x = state_.x[row];
        const Ticks y = state_.y[row];
        if (const Raster& raster = rasterOf(tileAt(x, y)); raster.cells.size() > 1) {
            __builtin_prefetch(&raster.at(0, cellAt(x, y)));
        }
    }
    const std::size_t mostLimits =
        2 * (company.others.size() + 1) * kBatch + nearWalls_.size() + nearObstacles_.size();
    kernels_.move(state_, views_.bodies(),
                  {.turn = turn_,
                   .group = static_cast<std::uint32_t>(group),
                   .reach = box,
                   .looksAround = looksAround,
                   .alike = company.alike,
                   .ranksDiffer = company.ranksDiffer,
                   .anyPressure = company.anyPressure,
                   .mayMeetEnd = company.anySettled || crowdIsGoal_,
                   .otherGroups = company.others,
                   .walls = nearWalls_,
                   .obstacles = nearObstacles_,
                   .candidates = candidates_.data(),
                   .candidateMotions = candidateMotions_.data(),
                   .limits = roomForLimits(mostLimits)},
                  met_);
    if (!flat) {
        followFloors(group);
    }
    for (LaneBits lanes = met_.mayChangeState; lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        updateState(group, lane, state_.groupBegin(group) + lane, company);
    }
}

}  // namespace backlot::crowd
