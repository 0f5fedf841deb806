#pragma once

#include "core/crowd/crowd_records.h"
#include "core/crowd/crowd_tuning.h"

// When a unit comes to rest, and when it sets off again.

namespace backlot::crowd {

/// What a unit met in one step.
struct Situation {
    UnitState before = UnitState::Walking;
    bool atEnd = false;      ///< Of its way.
    bool gathering = false;  ///< It is in the arrival area.
    bool cutOff = false;     ///< Its way ends short of the goal.
    bool hasWay = false;     ///< It has a goal and a speed.
    bool stacked = false;    ///< It overlaps another deeply.
    bool pressed = false;    ///< It is under pressure.
    bool insists = false;    ///< Its crowd has the right of way.
    bool moved = false;
    bool nearRest = false;  ///< Some unit near it is at rest, or a vehicle stands there.
    bool roomAhead = false;
    bool behindSettled = false;   ///< The unit just ahead of it is at rest.
    bool behindGathered = false;  ///< That unit rests in the crowd round the same goal.
    float stalled = 0;            ///< s
};

/// s of stalling after which a unit counts as queuing.
inline constexpr float kQueuingAfter = 0.5F;

/// s for which the head of a queue is stalled before it shoves.
inline constexpr float kShoveAfter = 2.5F;

/// Encounters::blockage above which a unit is just ahead, and below which there is room.
inline constexpr float kBlocked = 0.25F;
inline constexpr float kClear = -0.1F;

/// Within this many metres of its goal a resting unit needs less room to go on, so that no hole is left
/// there.
inline constexpr float kNearEnd = 4;
inline constexpr float kClearNearEnd = 0.24F;

inline bool comesToRest(const Situation& unit, const CrowdTuning& tuning) {
    if (unit.stalled < tuning.settleAfter) {
        return false;
    }
    // Rest spreads outwards from the goal, so that a queue at a gate is not taken for an arrival.
    const bool givesUp = unit.stalled >= tuning.giveUpAfter;
    return unit.atEnd || (unit.gathering ? unit.behindSettled || (givesUp && unit.nearRest)
                                         : unit.behindSettled && givesUp);
}

inline UnitState restingState(const Situation& unit) {
    if (!unit.atEnd && !unit.gathering && !unit.behindGathered) {
        return UnitState::HeldUp;
    }
    return unit.cutOff ? UnitState::CutOff : UnitState::Arrived;
}

inline UnitState nextState(const Situation& unit, const CrowdTuning& tuning) {
    if (unit.stacked) {
        return UnitState::Spreading;
    }
    if (isEngaged(unit.before)) {
        return unit.before;
    }
    if (!unit.hasWay) {
        return unit.moved ? UnitState::MakingWay : UnitState::Standing;
    }
    const bool rests = isSettled(unit.before) ? unit.atEnd || !unit.roomAhead : comesToRest(unit, tuning);
    if (rests && !(unit.insists && restingState(unit) == UnitState::HeldUp)) {
        return restingState(unit);
    }
    if (unit.pressed) {
        return UnitState::MakingWay;
    }
    return unit.stalled >= kQueuingAfter && !isSettled(unit.before) ? UnitState::Queuing : UnitState::Walking;
}

}  // namespace backlot::crowd
