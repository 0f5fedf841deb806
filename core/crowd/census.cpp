#include "core/crowd/census.h"

namespace backlot::crowd {
namespace {

struct Counts {
    std::uint32_t spreading = 0;
    std::uint32_t settled = 0;
    std::uint32_t arrived = 0;
    std::uint32_t gathered = 0;  ///< At rest at the end of their way, whether or not that is the goal.
    std::uint32_t cutOff = 0;
    std::uint32_t fighting = 0;
    float nearest = std::numeric_limits<float>::max();  ///< m that the foremost has to go
};

std::vector<Counts> countUnits(const CrowdState& state, const GroupViews& views) {
    std::vector<Counts> all(state.crowds.size());
    for (std::size_t group = 0; group < state.groupEnds.size(); ++group) {
        const std::size_t first = state.groupBegin(group);
        for (std::size_t row = first; row < state.groupEnds[group]; ++row) {
            Counts& counts = all[state.crowd[row]];
            const UnitState unit = state.state[row];
            counts.spreading += unit == UnitState::Spreading;
            counts.settled += isSettled(unit);
            counts.arrived += unit == UnitState::Arrived;
            counts.gathered += unit == UnitState::Arrived || unit == UnitState::CutOff;
            counts.fighting += isEngaged(unit);
            counts.cutOff += hasLane(views.notesOf(group).cutOff, row - first);
            counts.nearest = std::min(counts.nearest, state.toGo[row]);
        }
    }
    return all;
}

/// A phase is harder to enter than to keep, so that a few restless units do not make a stream of events.
CrowdPhase phaseOf(const Crowd& crowd, const Counts& counts) {
    const double units = crowd.units;
    if (counts.spreading > (crowd.phase == CrowdPhase::Spreading ? 0 : units / 10)) {
        return CrowdPhase::Spreading;
    }
    if (counts.fighting > (crowd.phase == CrowdPhase::Fighting ? 0 : units / 200)) {
        return CrowdPhase::Fighting;
    }
    if (!crowd.hasWay()) {
        return CrowdPhase::Standing;
    }
    if (counts.settled >= units * (crowd.phase == CrowdPhase::Settled ? 0.8 : 0.99)) {
        return CrowdPhase::Settled;
    }
    return counts.gathered > 0 ? CrowdPhase::Gathering : CrowdPhase::Marching;
}

Because reasonFor(const Crowd& crowd, const Counts& counts, EntityId goal) {
    switch (crowd.phase) {
    case CrowdPhase::Spreading:
        return {Why::CrowdSpreads, {}, static_cast<double>(counts.spreading)};
    case CrowdPhase::Marching:
        return {Why::CrowdMarches, goal, counts.nearest};
    case CrowdPhase::Gathering:
        return {counts.arrived > 0 ? Why::CrowdGathers : Why::CrowdGathersShort, goal};
    case CrowdPhase::Fighting:
        return {Why::CrowdFights, {}, static_cast<double>(counts.fighting), static_cast<double>(crowd.units)};
    case CrowdPhase::Settled:
        return {Why::CrowdSettled, goal, static_cast<double>(counts.arrived),
                static_cast<double>(crowd.units)};
    default:
        return crowd.flow == kNoFlow ? Why::NoGoal : Why::NoSpeed;
    }
}

}  // namespace

void takeCensus(CrowdState& state, const GroupViews& views, EventSink& events) {
    const std::vector<Counts> all = countUnits(state, views);
    for (std::uint32_t index = 0; index < all.size(); ++index) {
        Crowd& crowd = state.crowds[index];
        const Counts& counts = all[index];
        if (crowd.units == 0) {
            crowd.arrived = crowd.cutOff = crowd.fighting = 0;
            continue;
        }
        const EntityId goal = crowd.flow != kNoFlow ? state.flows[crowd.flow].goal.party() : EntityId();
        if (crowd.cutOff == 0 && counts.cutOff > 0) {
            events.emit(EventKind::Notice, crowdId(index),
                        {Why::CrowdCutOff, goal, static_cast<double>(counts.cutOff),
                         static_cast<double>(crowd.units)});
        }
        crowd.arrived = counts.arrived;
        crowd.cutOff = counts.cutOff;
        crowd.fighting = counts.fighting;
        const CrowdPhase phase = phaseOf(crowd, counts);
        if (std::exchange(crowd.phase, phase) != phase || crowd.because.reason == Why::None) {
            crowd.because = reasonFor(crowd, counts, goal);
            events.emit(EventKind::Notice, crowdId(index), crowd.because);
        }
    }
}

}  // namespace backlot::crowd
