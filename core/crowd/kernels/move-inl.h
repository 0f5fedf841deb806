// One step of a group: sense, sum the terms, keep the limits, and turn.
#if defined(BACKLOT_CROWD_MOVE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_MOVE_INL_H
#undef BACKLOT_CROWD_MOVE_INL_H
#else
#define BACKLOT_CROWD_MOVE_INL_H
#endif

#include "core/crowd/kernels/look-inl.h"
#include "core/crowd/kernels/neighbours-inl.h"
#include "core/crowd/unit_state.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

// Shares of the top step below which a unit stops, and does not start. They make rest exact.
inline constexpr float kStoppingStep = 0.02F;
inline constexpr float kStartingStep = 0.05F;

/// A unit is stalled while it gains less than this share of its speed.
inline constexpr float kStalledBelow = 0.1F;

/// A side-step below this share of the speed draws nobody along.
inline constexpr float kLeastSideStep = 0.02F;

/// An overlap below this share of the diameter is left alone.
inline constexpr float kSlightOverlap = 0.005F;

/// The least pressure of a unit that overlaps another. It is felt about 20 units away.
inline constexpr float kOverlapPressure = 1.5F;

/// s; near its goal a unit walks no faster than would take it there in this time, so it never overshoots.
inline constexpr float kEasingTime = 0.33F;

/// The share of the way to a new value that is covered in a frame.
HWY_INLINE Floats rateOf(float seconds) {
    return all(float{kFrameSeconds} / std::max(seconds, float{kFrameSeconds}));
}

/// A direction that differs from lane to lane and group to group, which parts units on the very same spot.
HWY_INLINE Vectors scatterOf(std::size_t firstBody) {
    const Ints body = hn::Iota(IntTag(), static_cast<std::int32_t>(firstBody % 4093));
    const Ints x = hn::And(body * allInts(37), allInts(63));
    const Ints y = hn::And(hn::ShiftRight<2>(body * allInts(91)), allInts(63));
    return unitOf(Vectors{hn::ConvertTo(FloatTag(), x), hn::ConvertTo(FloatTag(), y)} - all(Vec2f(31.5F)));
}

/// Overlaps and vehicles are the sources of pressure; it fades from unit to unit.
HWY_INLINE Floats nextPressure(const CrowdTuning& tuning, const Units& units, const Neighbourhood& near,
                               Floats overlap, Floats urgency) {
    const Floats crushed =
        hn::IfThenElseZero(overlap > all(kSlightOverlap), all(kOverlapPressure) + near.crush / units.radius);
    const Floats pressure = hn::Max(hn::Max(crushed, urgency), near.pressure * all(tuning.pressureDecay));
    return hn::IfThenElseZero(pressure > all(kLeastPressure), pressure);
}

/// Ground that is lost counts against ground that is gained, so a unit that only shuffles is stalled.
HWY_INLINE Floats nextStalled(const CrowdTuning& tuning, const Units& units, Floats stalled,
                              const Vectors& step) {
    const Floats gain = dot(step, units.way) / (units.topStep * all(kStalledBelow) + all(1e-9F));
    return clamp(stalled + (all(1) - gain) * all(float{kFrameSeconds}), 0, tuning.giveUpAfter) + all(0);
}

/// Cancels a step that is too short to matter, or that would take back the last.
HWY_INLINE Vectors withoutJitter(const Units& units, const Vectors& step) {
    const Mask moving = dot(units.lastStep, units.lastStep) > all(0);
    const Floats least = units.topStep * hn::IfThenElse(moving, all(kStoppingStep), all(kStartingStep));
    const Mask kept = hn::AndNot(dot(step, units.lastStep) < all(0), dot(step, step) > least * least);
    return choose(kept, step, all(Vec2f(0)));
}

/// Turns towards the step, and less so for a short one. A unit that is pushed back keeps facing its way.
HWY_INLINE Vectors nextFacing(const Units& units, const Vectors& facing, const Vectors& step, Vec2f turn) {
    const Vectors pull = step + units.way * (units.wantedStep * all(0.25F));
    const Mask behind = dot(pull, facing) < all(0);
    const Vectors aim = unitOf(choose(behind, pull, pull + facing * units.topStep));
    const Floats sine = sideOf(dot(aim, leftOf(facing))) * all(turn.y);
    const Vectors utmost = unitOf(facing * all(turn.x) + leftOf(facing) * sine);
    const Vectors turned = choose(dot(aim, facing) > all(turn.x), aim, utmost);
    return choose(dot(step, step) > all(0), turned, facing);
}

HWY_INLINE Ints nearestTicks(Floats metres) {
    return hn::ConvertTo(IntTag(), metres * all(kTicksPerMetre) + sideOf(metres) * all(0.5F));
}

/// Moves one group. Its lanes go in parts of one vector each. A stage is a long chain of roots and divisions,
/// so all parts go through one stage before the next, which lets the processor overlap them.
class GroupStep {
public:
    HWY_INLINE GroupStep(CrowdState& state, const Bodies& bodies, const Vicinity& around, Encounters& met)
        : state_(state), tuning_(state.tuning), bodies_(bodies), around_(around), met_(met) {}

    HWY_INLINE void run() {
        const std::size_t count = state_.groupEnds[around_.group] - state_.groupBegin(around_.group);
        const std::size_t parts = (count + kLanes - 1) / kLanes;
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].rows = Rows::of(state_, around_.group, i * kLanes);
            loadUnits(parts_[i].rows, i * kLanes, units_[i]);
        }
        const std::span<Limit> neighbours = findNeighbours(bodies_, around_);
        for (std::size_t i = 0; i < parts; ++i) {
            measureGaps(bodies_.motions, units_[i], neighbours);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            wish(units_[i], neighbours, parts_[i]);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].slid = slide(parts_[i].limits, parts_[i].step, units_[i].topStep, all(tuning_.slip));
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].step = backOff(parts_[i].limits, parts_[i].slid, units_[i].topStep);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].step = withoutJitter(units_[i], parts_[i].limits.shorten(parts_[i].step));
        }
        met_.mayChangeState = 0;
        for (std::size_t i = 0; i < parts; ++i) {
            takeStep(units_[i], parts_[i]);
        }
    }

private:
    struct Part {
        Vectors step;
        Slide slid;
        Floats pressure;
        Limits limits;
        Rows rows;
    };

    /// Member by member, since GCC copies a whole struct in halves of vectors, which stalls the loads that
    /// follow.
    HWY_INLINE void loadUnits(const Rows& rows, std::size_t lane, Units& units) const {
        const Motions motions(loadRecords(bodies_.motions + around_.group * kBatch + lane));
        const Traits traits = traitsOf(state_, bodies_.traits, rows);
        const Floats top = hn::IfThenElseZero(rows.used(), traits.topStep);
        const Ints states = rows.load(state_.state);
        const Floats pressure = pressureIn(motions.intent);
        const Mask stays = hn::And(areSettled(states), pressure < all(kLeastPressure / 2));
        const Mask onlyGivesWay = hn::Or(areSettled(states), isIn(states, UnitState::Spreading));
        const Floats eased = hn::Min(top, rows.load(state_.toGo) * all(float{kFrameSeconds / kEasingTime}));
        units.x = motions.x;
        units.y = motions.y;
        units.z = rows.load(state_.z);
        units.radius = traits.radius;
        units.rank = hn::And(traits.standing, allInts(0xFFFF));
        units.team = hn::ShiftRight<16>(traits.standing);
        units.lastStep = stepIn(motions.step) * all(kMetresPerTick);
        units.way = wayIn(motions.intent) * all(FlowCell::kWayStep);
        units.pressure = pressure;
        units.topStep = hn::IfThenZeroElse(stays, top);
        units.wantedStep =
            hn::IfThenZeroElse(onlyGivesWay, hn::IfThenElse(isIn(states, UnitState::Charging), top, eased));
        units.lane = lane;
    }

    HWY_INLINE void lookAround(const Units& units, std::span<const Limit> neighbours, const Rows& rows) {
        const Sight seen = lookAhead(tuning_, units, neighbours);
        const Stride stride = strideOf(tuning_, units, neighbours);
        const Floats sideStep = clamp(sideStepOf(tuning_, bodies_.builds, units, neighbours) + stride.toLeft, -2, 2);
        rows.store(nextCongestion(tuning_, rows.load(state_.congestion), seen.count), state_.congestion);
        rows.store(stride.forwards, state_.stride);
        const Mask steps = hn::And(units.wantedStep > all(0), hn::Abs(sideStep) > all(kLeastSideStep));
        rows.store(hn::IfThenElseZero(steps, sideStep), state_.sideStep);
        store(seen.blockage, met_.blockage, units.lane);
        store(seen.blocker, met_.blocker, units.lane);
    }

    /// The step that the units would take if nothing pushed them.
    HWY_INLINE Vectors ownStep(const Units& units, std::span<const Limit> neighbours,
                               const Rows& rows) const {
        const Floats slowed = all(1) - rows.load(state_.congestion) * all(1 - tuning_.congestedSpeed);
        const Floats pace = hn::Min(slowed, rows.load(state_.stride));
        Vectors own = units.way * pace + leftOf(units.way) * (rows.load(state_.sideStep) * pace);
        if (tuning_.cohesion > 0) {
            own = own + towardsNeighbours(units, neighbours) * all(tuning_.cohesion);
        }
        return own * units.wantedStep;
    }

    /// Finds the limits, and the step that the units would take without them.
    HWY_INLINE void wish(const Units& units, std::span<Limit> neighbours, Part& part) {
        part.limits = Limits(around_.limits, neighbours.size(), units);
        if (!around_.alike) {
            allowForBuilds(bodies_.builds, units, neighbours, around_.ranksDiffer, part.limits);
        }
        if (around_.looksAround) {
            lookAround(units, neighbours, part.rows);
        }
        const Vectors own = ownStep(units, neighbours, part.rows);
        const Neighbourhood near = senseUnits(tuning_, units, neighbours);
        const Floats overlap = atLeastZero(near.leastGap / (units.radius * all(-2)));
        const Mask stacked = overlap > all(kDeepOverlap);
        Vectors pushes = near.push;
        if (!hn::AllFalse(FloatTag(), stacked)) {
            part.limits.lift(stacked);
            pushes = pushes +
                     scatterOf(around_.group * kBatch + units.lane) * hn::IfThenElseZero(stacked, all(0.5F));
        }
        pushes = pushes + senseWalls(tuning_, around_, units, part.limits);
        const Eviction eviction = senseObstacles(around_, units, part.limits);
        pushes = pushes + eviction.way * (eviction.urgency * all(2));

        // A unit stops pressing on while a neighbour or a vehicle needs room.
        const Floats calm = hn::IfThenZeroElse(near.pressure > units.pressure, all(1) - eviction.urgency);
        const Vectors aim = noLongerThan(own * calm + pushes * units.topStep, units.topStep);
        part.step =
            noLongerThan(units.lastStep + (aim - units.lastStep) * rateOf(tuning_.response), units.topStep);
        part.pressure = nextPressure(tuning_, units, near, overlap, eviction.urgency);
        store(overlap, met_.overlap, units.lane);
    }

    HWY_INLINE void takeStep(const Units& units, const Part& part) {
        const hn::Rebind<std::int16_t, FloatTag> narrow;
        const Rows rows = part.rows;
        const Vectors facing = nextFacing(units, {rows.load(state_.facingX), rows.load(state_.facingY)},
                                          part.step, around_.turn);
        const Floats stalled = nextStalled(tuning_, units, rows.load(state_.stalled), part.step);
        const Ints stepX = nearestTicks(part.step.x);
        const Ints stepY = nearestTicks(part.step.y);
        rows.store(units.x + stepX, state_.x);
        rows.store(units.y + stepY, state_.y);
        rows.store(hn::DemoteTo(narrow, stepX), state_.stepX);
        rows.store(hn::DemoteTo(narrow, stepY), state_.stepY);
        rows.store(part.pressure, state_.pressure);
        rows.store(stalled, state_.stalled);
        // Targets may disagree on the sign of a zero, and adding zero clears it.
        rows.store(facing.x + all(0), state_.facingX);
        rows.store(facing.y + all(0), state_.facingY);

        if (around_.looksAround) {
            const LaneBits goesOn =
                goingOn(rows.load(state_.state), stalled, units.lane) & bitsOf(part.pressure == all(0));
            met_.mayChangeState |= (bitsOf(rows.used()) & ~goesOn) << units.lane;
        }
    }

    /// The common cases in which nextState changes nothing for a unit under no pressure: it walks on freely,
    /// it queues with nothing to rest against and no cause to shove, or it stays at rest among the arrived.
    HWY_INLINE LaneBits goingOn(Ints states, Floats stalled, std::size_t lane) const {
        const GroupNotes& notes = bodies_.notes[around_.group];
        const LaneBits free = bitsOf(stalled < all(kQueuingAfter));
        const LaneBits mayRest = around_.mayMeetEnd
                                     ? ~LaneBits{0}
                                     : notes.atEnd >> lane | bitsOf(stalled >= all(tuning_.giveUpAfter));
        const LaneBits mayShove = ~notes.gathering >> lane &
                                  (around_.mayMeetEnd ? ~LaneBits{0} : bitsOf(stalled >= all(kShoveAfter)));
        const LaneBits waits = ~free & ~mayShove & ~(mayRest & bitsOf(stalled >= all(tuning_.settleAfter)));
        const LaneBits hemmedIn =
            (notes.gathering & ~notes.cutOff) >> lane & bitsOf(load(met_.blockage, lane) >= all(kClearNearEnd));
        return (bitsOf(isIn(states, UnitState::Walking)) & free) |
               (bitsOf(isIn(states, UnitState::Queuing)) & waits) |
               (bitsOf(isIn(states, UnitState::Arrived)) & hemmedIn);
    }

    std::array<Units, kBatch / kLanes> units_;
    std::array<Part, kBatch / kLanes> parts_;
    CrowdState& state_;
    const CrowdTuning& tuning_;
    const Bodies& bodies_;
    const Vicinity& around_;
    Encounters& met_;
};

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
