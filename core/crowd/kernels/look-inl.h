// What units see when they look around, which they do every few frames: congestion, room, and a free side.
#if defined(BACKLOT_CROWD_LOOK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_LOOK_INL_H
#undef BACKLOT_CROWD_LOOK_INL_H
#else
#define BACKLOT_CROWD_LOOK_INL_H
#endif

#include "core/crowd/kernels/senses-inl.h"
#include "core/crowd/stride.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

// A neighbour is in front within 70 degrees of the way, and to a side within 60 degrees of that side.
inline constexpr float kFrontCosine = 0.35F;
inline constexpr float kSectorCosine = 0.5F;

struct Sight {
    Floats count;  ///< Of units within the congestion range.
    Floats blockage;
    Ints blocker;
};

/// From the measured gaps alone.
HWY_INLINE Sight lookAhead(const CrowdTuning& tuning, const Units& units, std::span<const Limit> neighbours) {
    const Floats perRadius = all(1) / units.radius;
    const Floats range = units.radius * all(tuning.congestionRange);
    Sight seen{all(0), all(-1), allInts(0)};
    for (const Limit& measure : neighbours) {
        const Floats gap = load(measure.allowed, units.lane);
        const Floats inFront = dot({load(measure.x, units.lane), load(measure.y, units.lane)}, units.way);
        seen.count = seen.count + hn::IfThenElseZero(gap < range, all(1));
        const Floats blockage = inFront - gap * perRadius;
        seen.blocker = choose(blockage > seen.blockage, load(measure.candidate, units.lane), seen.blocker);
        seen.blockage = hn::Max(seen.blockage, blockage);
    }
    return seen;
}

HWY_INLINE Floats nextCongestion(const CrowdTuning& tuning, Floats congestion, Floats neighbours) {
    constexpr float kBetweenLooks = kLookEvery * kFrameSeconds;
    const float rate = kBetweenLooks / std::max(tuning.congestionTime, kBetweenLooks);
    const Floats aim = hn::IfThenElseZero(neighbours > all(tuning.congestedAbove), all(1));
    return congestion + clamp(aim - congestion, -rate, rate);
}

/// Shares of the unit's speed.
struct Stride {
    Floats forwards;
    Floats toLeft;
};

/// See roomToStride. The slowing is fitted to Weidmann's speeds of people in a corridor.
HWY_INLINE Stride strideOf(const CrowdTuning& tuning, const Units& units, std::span<const Limit> neighbours) {
    constexpr float kSlowing = 0.5F;
    constexpr float kParting = 1.5F;
    const Floats person = hn::Min(units.radius, all(kPersonRadius));
    const Floats full = person * all(tuning.strideRoom / kPersonRadius);
    const Floats room = full - (units.radius - person) * all(kRoomLostToSize);
    if (hn::AllFalse(FloatTag(), room > all(1e-3F))) {
        return {all(1), all(0)};
    }
    const Floats perFull = hn::IfThenElseZero(room > all(1e-3F), all(1) / (full + all(1e-6F)));
    Floats ahead = all(0);
    Floats toLeft = all(0);
    for (const Limit& measure : neighbours) {
        const Vectors normal{load(measure.x, units.lane), load(measure.y, units.lane)};
        const Floats taken = atLeastZero(room - load(measure.allowed, units.lane)) * perFull;
        ahead = ahead + taken * atLeastZero(dot(normal, units.way));
        toLeft = toLeft + taken * taken * dot(normal, leftOf(units.way));
    }
    return {hn::Max(all(1) - ahead * all(kSlowing), all(kShortestStride)),
            clamp(toLeft * all(-kParting), -1, 1)};
}

/// To the left, as a share of the unit's speed.
HWY_INLINE Floats sideStepOf(const CrowdTuning& tuning, const BodyBuild* builds, const Vicinity& around,
                             const Units& units, std::span<const Limit> neighbours) {
    const Floats range = units.radius * all(tuning.congestionRange);
    Floats frontmost = all(-1);  // These three are of congested neighbours, and the next two of all.
    Floats leftmost = all(0);
    Floats rightmost = all(0);
    Floats leftTaken = all(0);
    Floats rightTaken = all(0);
    Floats drawnLeft = all(0);
    Floats drawnRight = all(0);
    Floats oncoming = all(0);
    for (const Limit& measure : neighbours) {
        const Builds other = buildsAt(builds, around, measure, units.lane);
        const Vectors normal{load(measure.x, units.lane), load(measure.y, units.lane)};
        const Floats gap = load(measure.allowed, units.lane);
        const Mask near = gap < range;
        const Floats inFront = dot(normal, units.way);
        const Floats toLeft = hn::IfThenElseZero(near, dot(normal, leftOf(units.way)));
        const Mask congested = hn::And(near, other.congested());
        frontmost = hn::Max(frontmost, hn::IfThenElseZero(congested, inFront));
        leftmost = hn::Max(leftmost, hn::IfThenElseZero(congested, toLeft));
        rightmost = hn::Min(rightmost, hn::IfThenElseZero(congested, toLeft));
        leftTaken = hn::Max(leftTaken, toLeft);
        rightTaken = hn::Min(rightTaken, toLeft);

        const Floats alike =
            dot(units.way, wayIn(load(measure.intent, units.lane))) * all(FlowCell::kWayStep);
        const Floats drawn = hn::IfThenElseZero(hn::And(near, alike > all(0)), other.sideStep());
        drawnLeft = hn::Max(drawnLeft, drawn);
        drawnRight = hn::Min(drawnRight, drawn);
        oncoming =
            hn::Max(oncoming, hn::IfThenElseZero(gap < all(kFarAway / 2), hn::Min(inFront, hn::Neg(alike))));
    }
    const Floats sector = all(kSectorCosine);
    const Mask blocked = frontmost > all(kFrontCosine);
    const Mask goesLeft = hn::And(blocked, hn::And(hn::Neg(rightmost) > sector, leftTaken < sector));
    const Mask goesRight = hn::And(blocked, hn::And(leftmost > sector, hn::Neg(rightTaken) < sector));
    const Floats drawn = (drawnLeft + drawnRight) * all(tuning.sideStepDraw);
    const Floats own = hn::IfThenElse(goesLeft, all(tuning.sideStep), all(-tuning.sideStep));
    const Floats step = hn::IfThenElse(hn::Or(goesLeft, goesRight), own, drawn);
    return hn::IfThenElse(oncoming > sector, all(-tuning.keepRight), step);
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
