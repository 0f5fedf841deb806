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

/// Overlaps and claimed ground are the sources of pressure; it fades from unit to unit.
HWY_INLINE Floats pressureOf(const CrowdTuning& tuning, const Units& units, const Press& press,
                             Floats overlap) {
    const Floats crushed =
        hn::IfThenElseZero(overlap > all(kSlightOverlap), all(kOverlapPressure) + press.crush / units.radius);
    const Floats pressure = hn::Max(crushed, press.pressure * all(tuning.pressureDecay));
    return hn::IfThenElseZero(pressure > all(kLeastPressure), pressure);
}

/// Ground that is lost counts against ground that is gained, so a unit that only shuffles is stalled. Its
/// facing lags its way, so one that dithers between two ways is stalled too.
HWY_INLINE Floats nextStalled(const CrowdTuning& tuning, const Units& units, Floats stalled,
                              const Vectors& facing, const Vectors& step) {
    const Floats gain =
        hn::Min(dot(step, units.way), dot(step, facing)) / (units.topStep * all(kStalledBelow) + all(1e-9F));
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
HWY_INLINE Vectors nextFacing(const Units& units, const Vectors& facing, const Vectors& step,
                              float mostTurn) {
    const Vectors pull = step + units.way * (units.wantedStep * all(0.25F));
    const Floats ahead = dot(pull, facing);
    const Floats aside = dot(pull, leftOf(facing));
    const Floats wanted =
        hn::IfThenElse(ahead < all(0), sideOf(aside), aside / (ahead + units.topStep + all(1e-9F)));
    Vectors turned = facing + leftOf(facing) * clamp(wanted, -mostTurn, mostTurn);
    // It is nearly a unit vector, so two of Newton's steps stand in for a root and a division.
    turned = turned * (all(1.5F) - dot(turned, turned) * all(0.5F));
    turned = turned * (all(1.5F) - dot(turned, turned) * all(0.5F));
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
        findNeighbours(parts);
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].overlaps = measureGaps(around_.candidateMotions, units_[i], parts_[i].neighbours);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            wish(units_[i], parts_[i]);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            const Vectors aim = noLongerThan(parts_[i].step, units_[i].topStep);
            parts_[i].step = units_[i].lastStep + (aim - units_[i].lastStep) * rateOf(tuning_.response);
        }
        keepLimits(parts);
        met_.mayChangeState = 0;
        for (std::size_t i = 0; i < parts; ++i) {
            takeStep(units_[i], parts_[i]);
        }
    }

private:
    struct Part {
        Vectors step;
        Slide slid;
        Limits::Breach second;
        Floats excess;
        Floats pressure;
        Limits limits;
        Rows rows;
        std::span<Limit> neighbours;
        bool overlaps;
    };

    HWY_INLINE void findNeighbours(std::size_t parts) {
        const std::size_t count = findCandidates(bodies_, around_);
        for (std::size_t first = 0; first < count; first += kSiftedAtOnce) {
            NearBits near;
            sift(bodies_.spots, around_, {around_.candidates + first, std::min(kSiftedAtOnce, count - first)},
                 near);
            for (std::size_t i = 0; i < parts; ++i) {
                Limit* next = around_.limits + (first > 0 ? parts_[i].neighbours.size() : 0);
                parts_[i].neighbours = {
                    around_.limits,
                    dealNeighbours(near, first, count, parts_[i].rows.used(), i * kLanes, next)};
            }
        }
    }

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
        const Floats sideStep =
            clamp(sideStepOf(tuning_, bodies_.builds, around_, units, neighbours) + stride.toLeft, -2, 2);
        rows.store(nextCongestion(tuning_, rows.load(state_.congestion), seen.count), state_.congestion);
        rows.store(stride.forwards, state_.stride);
        const Mask steps = hn::And(units.wantedStep > all(0), hn::Abs(sideStep) > all(kLeastSideStep));
        rows.store(hn::IfThenElseZero(steps, sideStep), state_.sideStep);
        store(seen.blockage, met_.blockage, units.lane);
        store(seen.blocker, met_.blocker, units.lane);
    }

    /// The step that the units would take if nothing pushed them.
    HWY_INLINE Vectors ownStep(const Units& units, const Rows& rows) const {
        const Floats slowed = all(1) - rows.load(state_.congestion) * all(1 - tuning_.congestedSpeed);
        const Floats length = hn::Min(slowed, rows.load(state_.stride)) * units.wantedStep;
        return (units.way + leftOf(units.way) * rows.load(state_.sideStep)) * length;
    }

    /// Adds the pushes of overlaps and pressure, and returns the lanes whose neighbours need room.
    HWY_INLINE Mask feelPress(const Units& units, const Press& press, Part& part, Vectors& pushes) {
        const Floats overlap = press.deepest / (units.radius * all(2));
        const Mask stacked = overlap > all(kDeepOverlap);
        pushes = pushes + press.push;
        if (!hn::AllFalse(FloatTag(), stacked)) {
            part.limits.lift(stacked);
            pushes = pushes +
                     scatterOf(around_.group * kBatch + units.lane) * hn::IfThenElseZero(stacked, all(0.5F));
        }
        part.pressure = pressureOf(tuning_, units, press, overlap);
        store(overlap, met_.overlap, units.lane);
        return press.pressure > units.pressure;
    }

    /// Finds the limits, and the step that the units aim for.
    HWY_INLINE void wish(const Units& units, Part& part) {
        const std::span<Limit> neighbours = part.neighbours;
        part.limits = Limits(around_.limits, neighbours.size(), units);
        if (!around_.alike) {
            allowForBuilds(bodies_.builds, around_, units, neighbours, part.limits);
        }
        if (around_.looksAround) {
            lookAround(units, neighbours, part.rows);
        }
        Vectors own = ownStep(units, part.rows);
        Vectors pushes;
        // Both ways give the same bits where there is neither overlap nor pressure.
        if (part.overlaps || around_.anyPressure || !around_.alike) {
            const Press press = sensePress(tuning_, units, neighbours);
            pushes = senseUnits(tuning_, units, neighbours);
            own = choose(feelPress(units, press, part, pushes), all(Vec2f(0)), own);
        } else {
            pushes = senseUnits(tuning_, units, neighbours);
            part.pressure = all(0);
            store(all(0), met_.overlap, units.lane);
        }
        if (!around_.walls.empty()) {
            pushes = pushes + senseWalls(tuning_, around_, units, part.limits);
        }
        if (!around_.obstacles.empty()) {
            const Eviction eviction = senseObstacles(around_, units, part.limits);
            pushes = pushes + eviction.way * (eviction.urgency * all(2));
            own = own * (all(1) - eviction.urgency);
            part.pressure = hn::Max(part.pressure, eviction.urgency);
        }
        part.step = own + pushes * units.topStep;
    }

    HWY_INLINE void keepLimits(std::size_t parts) {
        for (std::size_t i = 0; i < parts; ++i) {
            Part& part = parts_[i];
            part.slid =
                slide(part.limits.worstBreach(part.step), part.step, units_[i].topStep, all(tuning_.slip));
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].second = parts_[i].limits.worstBreach(parts_[i].slid.step);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].step = backOff(parts_[i].second, parts_[i].slid, units_[i].topStep);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].excess = parts_[i].limits.excessOf(parts_[i].step);
        }
        for (std::size_t i = 0; i < parts; ++i) {
            parts_[i].step = withoutJitter(units_[i], parts_[i].step * (all(1) / parts_[i].excess));
        }
    }

    HWY_INLINE void takeStep(const Units& units, const Part& part) {
        const hn::Rebind<std::int16_t, FloatTag> narrow;
        const Rows rows = part.rows;
        const Vectors facing = nextFacing(units, {rows.load(state_.facingX), rows.load(state_.facingY)},
                                          part.step, around_.turn);
        const Floats stalled = nextStalled(tuning_, units, rows.load(state_.stalled), facing, part.step);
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
        const LaneBits hemmedIn = (notes.gathering & ~notes.cutOff) >> lane &
                                  bitsOf(load(met_.blockage, lane) >= all(kClearNearEnd));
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
