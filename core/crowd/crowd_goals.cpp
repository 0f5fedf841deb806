#include "core/crowd/crowd_goals.h"

#include "core/crowd/flow/flow_review.h"
#include "core/crowd/sites.h"

namespace backlot::crowd {
namespace {

/// A goal is followed when it has moved this many metres, and this share of the way to it.
constexpr double kLeastGoalShift = 1;
constexpr double kGoalShiftShare = 0.1;

double leastToGo(const CrowdState& state, std::int32_t flow) {
    double least = kInfinity;
    forEachFollower(state, flow, [&](std::size_t row) { least = std::min<double>(least, state.toGo[row]); });
    return least;
}

/// The row of the unit nearest a point, among those that pass a test.
template <class Test>
std::optional<std::size_t> nearestRow(const CrowdState& state, Vec3 point, const Test& test) {
    std::optional<std::size_t> nearest;
    double least = kInfinity;
    for (std::size_t row = 0; row < state.size(); ++row) {
        const Vec3 between = state.positionAt(row) - point;
        if (glm::dot(between, between) < least && test(row)) {
            nearest = row;
            least = glm::dot(between, between);
        }
    }
    return nearest;
}

/// The middle of a scattered enemy may be out of sight of all its units, so it is the unit nearest to that.
std::optional<Vec3> placeOfCrowd(const CrowdState& state, std::uint32_t index, std::int32_t seekersTeam) {
    const Crowd& crowd = state.crowds[index];
    const std::optional<Vec3> centre = state.centreOf(index);
    if (!centre) {
        return crowd.lasts() ? std::optional(crowd.home) : std::nullopt;
    }
    if (!areEnemies(seekersTeam, crowd.team)) {
        return centre;
    }
    const auto row = nearestRow(state, *centre, [&](std::size_t one) { return state.crowd[one] == index; });
    return state.positionAt(row.value_or(0));
}

/// The nearest base that stands, or else the crowd of the nearest enemy, or else one that is yet to come.
std::optional<CrowdGoal> nearestEnemyOf(const CrowdState& state, std::uint32_t index, const Map& map) {
    const Crowd& crowd = state.crowds[index];
    const Vec3 from = state.centreOf(index).value_or(crowd.home);
    std::optional<CrowdGoal> nearest;
    for (const Site& site : state.sites) {
        const CrowdGoal goal = goalAtBuilding(map, site.building);
        if (isEnemyBase(state, site.building, crowd.team) &&
            (!nearest || glm::distance(goal.at, from) < glm::distance(nearest->at, from))) {
            nearest = goal;
        }
    }
    const auto isEnemy = [&](std::size_t row) { return areEnemies(crowd.team, state.crowdAt(row).team); };
    if (const std::optional<std::size_t> row = nearest ? std::nullopt : nearestRow(state, from, isEnemy)) {
        nearest = CrowdGoal{.at = state.positionAt(*row), .entity = crowdId(state.crowd[*row])};
    }
    for (std::uint32_t other = 0; other < state.crowds.size() && !nearest; ++other) {
        if (const Crowd& theirs = state.crowds[other];
            theirs.lasts() && areEnemies(crowd.team, theirs.team)) {
            nearest = CrowdGoal{.at = theirs.home, .entity = crowdId(other)};
        }
    }
    return nearest;
}

std::int32_t teamOf(const CrowdState& state, const CrowdGoal& goal) {
    if (goal.entity.kind() == EntityKind::Crowd) {
        return state.crowds[goal.entity.serial()].team;
    }
    const Site* site = state.siteOf(goal.building);
    return site != nullptr ? site->team : 0;
}

void leaveGoal(CrowdState& state, std::uint32_t index, const Map& map, EventSink& events) {
    Crowd& crowd = state.crowds[index];
    const CrowdGoal old = state.flows[crowd.flow].goal;
    const bool won = areEnemies(crowd.team, teamOf(state, old));
    const std::optional<CrowdGoal> next = won ? nearestEnemyOf(state, index, map) : std::nullopt;
    setGoal(state, index, next);
    if (next) {
        crowd.because = {Why::CrowdTurnsTo, next->party()};
    } else {
        crowd.because = won ? Because(Why::CrowdHasWon) : Because(Why::CrowdGoalGone, old.party());
    }
    events.emit(EventKind::Notice, crowdId(index), crowd.because);
}

bool isDestroyedFor(const CrowdState& state, const Crowd& crowd, const CrowdGoal& goal) {
    const Site* site = state.siteOf(goal.building);
    return site != nullptr && site->state == SiteState::Fallen && areEnemies(crowd.team, site->team);
}

/// False if it is gone.
bool keepUpWithGoal(CrowdState& state, const Crowd& crowd, const VehicleLocator& locate) {
    CrowdGoal& goal = state.flows[crowd.flow].goal;
    if (!goal.entity) {
        return !isDestroyedFor(state, crowd, goal);
    }
    const std::optional<Vec3> now = goal.entity.kind() == EntityKind::Crowd
                                        ? placeOfCrowd(state, goal.entity.serial(), crowd.team)
                                        : locate(goal.entity);
    const double shift = now ? glm::distance(*now, goal.at) : 0;
    if (shift > kLeastGoalShift && shift > kGoalShiftShare * leastToGo(state, crowd.flow)) {
        goal.at = now.value_or(goal.at);
    }
    return now.has_value();
}

}  // namespace

CrowdGoal goalAtBuilding(const Map& map, std::int32_t building) {
    const Building& own = map.authored.buildings[building];
    return {.at = {boundsOf(own.outline).centre(), own.floor}, .building = building};
}

void setGoal(CrowdState& state, std::uint32_t index, const std::optional<CrowdGoal>& goal) {
    Crowd& crowd = state.crowds[index];
    crowd.flow = goal ? flowFor(state, *goal, crowd) : kNoFlow;
    crowd.phase = crowd.hasWay() ? CrowdPhase::Marching : CrowdPhase::Standing;
    for (std::size_t row = 0; row < state.size(); ++row) {
        if (state.crowd[row] == index && state.state[row] != UnitState::Spreading) {
            state.state[row] = crowd.hasWay() ? UnitState::Walking : UnitState::Standing;
            state.stalled[row] = 0;
        }
    }
}

void followGoals(CrowdState& state, Frame frame, const Map& map, const VehicleLocator& locate,
                 EventSink& events) {
    for (std::uint32_t index = 0; index < state.crowds.size(); ++index) {
        const Crowd& crowd = state.crowds[index];
        if (crowd.flow != kNoFlow && crowd.lasts() && isReviewedAt(frame, crowd.flow) &&
            !keepUpWithGoal(state, crowd, locate)) {
            leaveGoal(state, index, map, events);
        }
    }
}

}  // namespace backlot::crowd
