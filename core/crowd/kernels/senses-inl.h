// What units make of the units, walls and vehicles near them. Each lane has its own neighbours, while a wall
// or a vehicle is set against all lanes at once.
#if defined(BACKLOT_CROWD_SENSES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_SENSES_INL_H
#undef BACKLOT_CROWD_SENSES_INL_H
#else
#define BACKLOT_CROWD_SENSES_INL_H
#endif

#include "core/crowd/kernels/limits-inl.h"
#include "core/crowd/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

// Metres that are always left free.
inline constexpr float kUnitSkin = 0.002F;
inline constexpr float kWallSkin = 0.01F;
inline constexpr float kVehicleSkin = 0.05F;

/// The gap to something on another floor, or too far away to matter.
inline constexpr float kFarAway = 1e3F;

/// The directions of a half ring of neighbours add up to about this.
inline constexpr float kNeighboursOnASide = 2;

/// Pushes are shares of the unit's speed.
struct Press {
    Vectors push;
    Floats deepest;   ///< Of its overlaps, in metres.
    Floats crush;     ///< Their sum.
    Floats pressure;  ///< The highest among the units that it touches.
};

HWY_INLINE Builds buildsAt(const BodyBuild* builds, const Vicinity& around, const Limit& measure,
                           std::size_t lane) {
    return Builds(fetchRecords(BuildsOf{builds, around.candidates, &measure.candidate[lane]}));
}

/// Leaves the direction of each neighbour, and the gap to it if it is like the unit, where its limit will go.
/// A root and a division take long, and in a short loop of their own many of them run at once. Returns
/// whether any such gap is an overlap.
HWY_INLINE bool measureGaps(const BodyMotion* motions, const Units& units, std::span<Limit> neighbours) {
    const Floats diameter = units.radius + units.radius;
    Floats leastGap = all(0);
    for (Limit& measure : neighbours) {
        const Motions other(fetchRecords(MotionsOf{motions, &measure.candidate[units.lane]}));
        store(other.step, measure.step, units.lane);
        store(other.intent, measure.intent, units.lane);
        const Vectors offset{floatsOf(other.x - units.x), floatsOf(other.y - units.y)};
        const Floats ticks = lengthOf(offset);
        const Vectors normal = offset * (all(1) / ticks);
        store(normal.x, measure.x, units.lane);
        store(normal.y, measure.y, units.lane);
        const Floats gap = ticks * all(kMetresPerTick) - diameter;
        store(gap, measure.allowed, units.lane);
        leastGap = hn::Min(leastGap, gap);
    }
    return !hn::AllFalse(FloatTag(), leastGap < all(0));
}

/// Corrects the gaps for other sizes and floors. A lower rank is not sensed at all, and only not touched.
HWY_INLINE void allowForBuilds(const BodyBuild* builds, const Vicinity& around, const Units& units,
                               std::span<Limit> neighbours, Limits& limits) {
    for (Limit& measure : neighbours) {
        const Builds other = buildsAt(builds, around, measure, units.lane);
        const Floats measured = load(measure.allowed, units.lane) + (units.radius - other.radius);
        Floats gap = hn::IfThenElse(units.onFloor(other.z), measured, all(kFarAway));
        if (around.ranksDiffer) {
            const Mask lower = maskOf(other.rank() < units.rank);
            limits.add({load(measure.x, units.lane), load(measure.y, units.lane)},
                       hn::IfThenElse(lower, atLeastZero(gap - all(kUnitSkin)) * all(0.5F), all(kFarAway)));
            gap = hn::IfThenElse(lower, all(kFarAway), gap);
        }
        store(gap, measure.allowed, units.lane);
    }
}

HWY_INLINE Floats pushRangeOf(const CrowdTuning& tuning, const Units& units) {
    return units.radius * all(std::max(tuning.pushRange, 0.01F));
}

/// From the measured gaps.
HWY_INLINE Press sensePress(const CrowdTuning& tuning, const Units& units,
                            std::span<const Limit> neighbours) {
    const Floats range = pushRangeOf(tuning, units);
    Press press{all(Vec2f(0)), all(0), all(0), all(0)};
    for (const Limit& measure : neighbours) {
        const Vectors normal{load(measure.x, units.lane), load(measure.y, units.lane)};
        const Floats gap = load(measure.allowed, units.lane);
        const Floats pressure = hn::IfThenElseZero(gap < range, pressureIn(load(measure.intent, units.lane)));
        press.push = press.push - normal * atLeastZero(pressure - units.pressure);
        press.pressure = hn::Max(press.pressure, pressure);
        press.deepest = hn::Max(press.deepest, hn::Neg(gap));
        press.crush = press.crush - hn::Min(gap, all(0));
    }
    press.push = press.push * all(tuning.pressurePush);
    return press;
}

/// Turns the measured gaps into limits, and returns the sum of the pushes and of the pull.
HWY_INLINE Vectors senseUnits(const CrowdTuning& tuning, const Units& units, std::span<Limit> neighbours) {
    const Floats range = pushRangeOf(tuning, units);
    const Floats perRange = all(1) / range;
    const Floats closingRate = all(float{kFrameSeconds} / std::max(tuning.headway, float{kFrameSeconds}));
    const Mask walks = units.wantedStep > all(0);
    // A walker yields to those ahead more than to those behind, so pressure never builds up towards a goal.
    const Floats evenPush = perRange * all((tuning.pushFromAhead + tuning.pushFromBehind) / 2);
    const Floats unevenPush =
        hn::IfThenElseZero(walks, perRange * all((tuning.pushFromAhead - tuning.pushFromBehind) / 2));
    const Floats pull = hn::IfThenElseZero(walks, all(tuning.cohesion / kNeighboursOnASide));
    const Vectors ownWay = units.way * all(1 / FlowCell::kWayStep);

    Vectors push = all(Vec2f(0));
    for (Limit& measure : neighbours) {
        const Vectors normal{load(measure.x, units.lane), load(measure.y, units.lane)};
        const Floats gap = load(measure.allowed, units.lane);

        // Each of two takes at most half of the gap, so they cannot overlap whatever the other does.
        const Floats room = atLeastZero(gap - all(kUnitSkin));
        const Floats leaving = atLeastZero(dot(normal, stepIn(load(measure.step, units.lane))));
        store(hn::Min(room * all(0.5F), room * closingRate + leaving * all(kMetresPerTick / 2)),
              measure.allowed, units.lane);

        // Both ways count, so that the two always agree on which of them is ahead.
        const Vectors ways = ownWay + wayIn(load(measure.intent, units.lane));
        const Floats ahead = clamp(dot(normal, ways) * all(4 * FlowCell::kWayStep), -1, 1);
        const Floats pushed = atLeastZero(range - gap) * (evenPush + unevenPush * ahead);
        push = push + normal * (hn::IfThenElseZero(gap < units.radius, pull) - pushed);
    }
    return push;
}

/// Returns the push of the nearest wall. A sum would count a wall twice where it is cut into pieces.
HWY_INLINE Vectors senseWalls(const CrowdTuning& tuning, const Vicinity& around, const Units& units,
                              Limits& limits) {
    Floats leastGap = all(kFarAway);
    Vectors towardsNearest = all(Vec2f(0));
    for (const Wall& wall : around.walls) {
        const Vectors start = units.offsetTo(wall.x, wall.y);
        const Floats share = dot(start, all(wall.along)) * all(-1 / glm::dot(wall.along, wall.along));
        const Vectors offset = start + all(wall.along) * clamp(share, 0, 1);
        const Floats distance = lengthOf(offset);
        const Vectors normal = offset * (all(1) / distance);
        const Mask met = hn::And(units.z > all(wall.lowest), units.z < all(wall.highest));
        const Floats gap =
            hn::IfThenElse(met, wall.ledge ? distance : distance - units.radius, all(kFarAway));
        limits.add(normal, atLeastZero(gap - all(kWallSkin)));
        towardsNearest = choose(gap < leastGap, normal, towardsNearest);
        leastGap = hn::Min(leastGap, gap);
    }
    const Floats range = pushRangeOf(tuning, units);
    return towardsNearest * (atLeastZero(all(1) - leastGap / range) * all(-tuning.pushFromWalls));
}

struct Eviction {
    Vectors way;     ///< A unit vector out of the obstacle that the unit is deepest in.
    Floats urgency;  ///< From 0, outside every obstacle, to 1.
};

HWY_INLINE Mask heeds(const Units& units, const Obstacle& obstacle) {
    const auto friendly = hn::Or(units.team == allInts(0), units.team == allInts(obstacle.team));
    auto lower = units.rank < allInts(obstacle.rank);
    if (obstacle.insists) {
        const auto rests = hn::RebindMask(IntTag(), units.wantedStep == all(0));
        lower = hn::Or(lower, hn::And(rests, units.rank > allInts(obstacle.rank)));
    }
    return hn::And(units.onFloor(all(obstacle.z)),
                   maskOf(obstacle.team == 0 ? lower : hn::And(lower, friendly)));
}

HWY_INLINE Eviction senseObstacles(const Vicinity& around, const Units& units, Limits& limits) {
    Vectors way = all(Vec2f(0));
    Floats deepest = all(0);
    for (const Obstacle& obstacle : around.obstacles) {
        const Vectors forward = all(obstacle.forward);
        const Vectors left = leftOf(forward);
        const Vectors centre = units.offsetTo(obstacle.x, obstacle.y);
        const Floats along = dot(centre, forward);
        const Floats across = dot(centre, left);
        const Floats pastEnd = along - clamp(along, -obstacle.halfLength, obstacle.halfLength);
        const Floats pastSide = across - clamp(across, -obstacle.halfWidth, obstacle.halfWidth);
        const Vectors offset = forward * pastEnd + left * pastSide;
        const Floats distance = lengthOf(offset);
        const Vectors inwards = left * sideOf(across);
        const Vectors normal = choose(distance > all(1e-3F), offset * (all(1) / distance), inwards);
        const Floats gap = hn::IfThenElse(heeds(units, obstacle), distance - units.radius, all(kFarAway));

        // Ground that is needed is left sideways, and by any step; it is only not entered.
        const Floats allowed = atLeastZero(gap - all(kVehicleSkin));
        limits.add(normal, obstacle.solid ? allowed : hn::IfThenElse(gap < all(0), all(kFarAway), allowed));
        const Floats depth = hn::Neg(gap);
        way = choose(depth > deepest, (obstacle.solid ? normal : inwards) * all(-1), way);
        deepest = hn::Max(deepest, depth);
    }
    return {way, hn::IfThenElseZero(deepest > all(0), hn::Min(all(1), all(0.5F) + deepest / units.radius))};
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
