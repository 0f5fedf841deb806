#include "core/crowd/flow/flow_review.h"

#include "core/crowd/flow/gate_room.h"
#include "core/crowd/flow/jams.h"
#include "core/crowd/sites.h"

namespace backlot::crowd {
namespace {

constexpr Frame kReviewEvery = 15;

/// Jams are measured at every review while that takes no more effort than this, and less often beyond it.
constexpr std::size_t kEffortInAReview = 80'000;

/// Tiles; a detour of up to half a kilometre to either side is found.
constexpr std::int32_t kWidestMargin = 16;

/// A field is planned anew when its arrival area is out by this factor.
constexpr float kAreaSlack = 1.15F;

/// Room for all who make for the same goal, whatever their size, and for the goal itself.
float arrivalAreaOf(const CrowdState& state, const CrowdGoal& goal) {
    double area = kPi * square(goal.reach);
    double rim = 0;
    for (std::uint32_t index = 0; index < state.crowds.size(); ++index) {
        const Crowd& crowd = state.crowds[index];
        if (crowdId(index) == goal.entity ||
            (crowd.flow != kNoFlow && state.flows[crowd.flow].goal.isSameAs(goal))) {
            area += double{state.tuning.arrivalArea} * square(crowd.radius) * crowd.units;
            rim = std::max(rim, 2.0 * crowd.radius);
        }
    }
    // A gathering is never quite round, which matters most for a small one.
    return static_cast<float>(kPi * square(std::sqrt(area / kPi) + rim));
}

std::vector<FlowSource> sourcesOf(const CrowdState& state, std::int32_t flow) {
    TileList tiles;
    forEachFollower(state, flow,
                    [&](std::size_t row) { tiles.add(TickBox::around(state.x[row], state.y[row], 0)); });
    for (const Crowd& crowd : state.crowds) {
        if (crowd.flow == flow && crowd.wavesLeft > 0) {
            tiles.add(TickBox::around(toTicks(crowd.home.x), toTicks(crowd.home.y), 0));
        }
    }
    std::vector<FlowSource> sources;
    for (const TileKey tile : std::move(tiles).sorted()) {
        sources.push_back({flow, tile.x, tile.y});
    }
    return sources;
}

std::vector<FlowClearing> clearingsOf(const CrowdState& state, std::int32_t flow) {
    std::vector<FlowClearing> clearings;
    for (const std::int32_t building : absentBuildings(state)) {
        clearings.push_back({flow, building});
    }
    return clearings;
}

void replan(CrowdState& state, std::int32_t flow, FlowKey& key) {
    state.flows[flow].surveyed = false;
    key.plan.beyond = key.plan.goal == state.flows[flow].goal ? key.plan.beyond : Vec2f(0);
    key.plan.goal = state.flows[flow].goal;
    key.plan.arrivalArea = arrivalAreaOf(state, key.plan.goal);
    key.sources = sourcesOf(state, flow);
    key.clearings = clearingsOf(state, flow);
}

/// Whether more tiles might hold a way for units that are cut off. Doubling the margin at most trebles the
/// tiles, and a field that is cut short might lose units.
bool needsWidening(const CrowdState& state, std::int32_t flow, const FlowField& field) {
    if (state.presentKeys.plans[flow].margin >= kWidestMargin ||
        field.graph().tiles().size() > kMostFieldTiles / 3 || !field.ground()->anyDoubtful) {
        return false;
    }
    bool any = false;
    forEachFollower(state, flow, [&](std::size_t row) {
        any = any || field.near(state.x[row], state.y[row], state.z[row]).has(FlowCell::kDoubtful);
    });
    for (const Crowd& crowd : state.crowds) {
        any =
            any || (crowd.flow == flow && crowd.wavesLeft > 0 &&
                    field.near(toTicks(crowd.home.x), toTicks(crowd.home.y), static_cast<float>(crowd.home.z))
                        .has(FlowCell::kDoubtful));
    }
    return any;
}

/// Whether the units have left the tiles of their field, or are many more or fewer than it has room for.
bool isOutgrown(const CrowdState& state, std::int32_t flow, const FlowField& field) {
    const float planned = state.presentKeys.plans[flow].arrivalArea;
    const float needed = arrivalAreaOf(state, state.flows[flow].goal);
    const auto isCovered = [&](const FlowSource& source) { return field.covers({source.x, source.y}); };
    return std::max(planned, needed) > kAreaSlack * std::min(planned, needed) ||
           (field.graph().tiles().size() < kMostFieldTiles &&
            !std::ranges::all_of(sourcesOf(state, flow), isCovered));
}

bool isUnderWay(const CrowdState& state, std::int32_t flow) {
    return std::ranges::any_of(state.crowds, [&](const Crowd& crowd) {
        return crowd.flow == flow && crowd.units > 0 && crowd.phase != CrowdPhase::Settled &&
               crowd.phase != CrowdPhase::Standing;
    });
}

bool hasTurnForJams(const CrowdState& state, Frame frame, std::int32_t flow, const FlowFields& fields) {
    const std::size_t effort =
        fields.nodeCount(state) * kEffortOfSteering + state.flows.size() * state.size() / 2;
    return (frame / kReviewEvery + flow) % static_cast<Frame>(1 + effort / kEffortInAReview) == 0;
}

void reviewFlow(CrowdState& state, Frame frame, std::int32_t flow, const FlowFields& fields, const Map& map,
                std::span<const Footprint> parked) {
    const FlowField& field = fields[flow];
    const bool inFull = isReviewedAt(frame, flow);
    const auto cleared = std::ranges::equal_range(state.presentKeys.clearings, flow, {}, &FlowClearing::flow);
    const bool stale = state.presentKeys.plans[flow].goal != state.flows[flow].goal ||
                       field.graph().tiles().empty() ||
                       !std::ranges::equal(cleared, clearingsOf(state, flow));
    if (!stale && !inFull) {
        return;
    }
    FlowKey key = state.presentKeys.of(flow);
    if (stale || isOutgrown(state, flow, field)) {
        replan(state, flow, key);
    } else if (needsWidening(state, flow, field)) {
        key.plan.margin *= 2;
    } else if (!std::exchange(state.flows[flow].surveyed, true)) {
        const Vec2f beyond = roomBeyondGate(state, flow, field);
        key.plan.beyond = glm::length(beyond) > glm::length(key.plan.beyond) ? beyond : key.plan.beyond;
    }
    if (key.plan.goal != state.presentKeys.plans[flow].goal ||
        (inFull && isUnderWay(state, flow) && hasTurnForJams(state, frame, flow, fields))) {
        key.jams = measureJams(state, flow, field, key.jams, parked);
        key.sectors = measureSectors(state, flow, shapeOf(key.plan.goal, map));
    }
    if (!state.presentKeys.holds(flow, key)) {
        fields.order(state, flow, key);
    }
}

/// Those that rested for the old goal or before the old walls look at their way again.
void wakeFollowers(CrowdState& state, std::int32_t flow) {
    forEachFollower(state, flow, [&](std::size_t row) {
        if (state.state[row] >= UnitState::Standing && state.crowdAt(row).hasWay()) {
            state.state[row] = UnitState::Walking;
        }
        state.stalled[row] = 0;
    });
}

}  // namespace

bool isReviewedAt(Frame frame, std::int32_t flow) {
    constexpr Frame kFirstPhase = 9;
    return frame % kReviewEvery == (kFirstPhase + 7 * flow) % kReviewEvery;
}

std::int32_t flowFor(CrowdState& state, const CrowdGoal& goal, const Crowd& crowd) {
    const auto suits = [&](const CrowdFlow& flow) {
        return flow.radius == crowd.radius && flow.rank == crowd.rank && flow.goal.isSameAs(goal);
    };
    const auto followers = [&](std::int32_t flow) {
        return std::ranges::count(state.crowds, flow, &Crowd::flow);
    };
    if (const auto found = std::ranges::find_if(state.flows, suits); found != state.flows.end()) {
        return static_cast<std::int32_t>(found - state.flows.begin());
    }
    if (crowd.flow != kNoFlow && followers(crowd.flow) == 1) {
        state.flows[crowd.flow].goal = goal;
        return crowd.flow;
    }
    std::int32_t flow = 0;
    while (flow < std::ssize(state.flows) && followers(flow) > 0) {
        ++flow;
    }
    state.flows.resize(std::max<std::size_t>(state.flows.size(), flow + 1));
    state.flows[flow] = {.goal = goal, .radius = crowd.radius, .rank = crowd.rank};
    state.presentKeys.set(flow, crowd.flow != kNoFlow
                                    ? state.presentKeys.of(crowd.flow)
                                    : FlowKey{.plan = {.goal = goal, .radius = crowd.radius}});
    state.comingKeys.set(flow, {});
    return flow;
}

bool planAtOnce(CrowdState& state, std::int32_t flow, FlowFields& fields, const Map& map,
                Progress& progress) {
    FlowKey key = state.presentKeys.of(flow);
    replan(state, flow, key);
    key.sectors = measureSectors(state, flow, shapeOf(key.plan.goal, map));
    for (;; key.plan.margin *= 2) {
        state.presentKeys.set(flow, key);
        if (!fields.refresh(state, flow, &progress)) {
            return false;
        }
        if (!needsWidening(state, flow, fields[flow])) {
            return true;
        }
    }
}

void reviewFlows(CrowdState& state, Frame frame, const FlowFields& fields, const Map& map,
                 std::span<const Footprint> parked) {
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        if (state.flows[flow].dueIn == 0 && isFollowed(state, flow)) {
            reviewFlow(state, frame, flow, fields, map, parked);
        }
    }
}

void countDownToKeys(CrowdState& state) {
    for (std::int32_t flow = 0; flow < std::ssize(state.flows); ++flow) {
        std::int32_t& dueIn = state.flows[flow].dueIn;
        if (std::exchange(dueIn, std::max(dueIn - 1, 0)) != 1) {
            continue;
        }
        const FlowKey present = state.presentKeys.of(flow);
        const FlowKey coming = state.comingKeys.of(flow);
        if (coming.plan.end() != present.plan.end() || coming.plan.margin != present.plan.margin ||
            coming.clearings != present.clearings || present.sources.empty()) {
            wakeFollowers(state, flow);
        }
        state.presentKeys.set(flow, coming);
        state.comingKeys.set(flow, {});
    }
}

}  // namespace backlot::crowd
