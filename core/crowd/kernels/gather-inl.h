// The view of a group, made from its rows and their flow cells.
#if defined(BACKLOT_CROWD_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_GATHER_INL_H
#undef BACKLOT_CROWD_GATHER_INL_H
#else
#define BACKLOT_CROWD_GATHER_INL_H
#endif

#include "core/crowd/kernels/rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

HWY_INLINE Mask hasFlag(Ints cells, std::uint32_t flag) {
    return maskOf(hn::TestBit(cells, allInts(static_cast<std::int32_t>(flag))));
}

/// Keeps the low 16 bits of each lane.
HWY_INLINE void storeWrapped(Ints value, std::int16_t* to) {
    const hn::Rebind<std::int16_t, FloatTag> narrow;
    hn::StoreU(hn::DemoteTo(narrow, signedField<0, 16>(value)), narrow, to);
}

HWY_INLINE void storeSpots(Ints x, Ints y, Ints reach, const Spots& spots, std::size_t firstBody) {
    storeWrapped(hn::ShiftRightSame(x, spots.shift), spots.x + firstBody);
    storeWrapped(hn::ShiftRightSame(y, spots.shift), spots.y + firstBody);
    storeWrapped(hn::ShiftRightSame(reach, spots.shift) + allInts(2), spots.reach + firstBody);
}

/// A box in each lane.
struct Boxes {
    Ints minX = allInts(TickBox().minX);
    Ints minY = allInts(TickBox().minY);
    Ints maxX = allInts(TickBox().maxX);
    Ints maxY = allInts(TickBox().maxY);

    HWY_INLINE Boxes() {}  // A defaulted one is not compiled for the target.

    HWY_INLINE void add(Mask lanes, Ints x, Ints y, Ints reach) {
        minX = choose(lanes, hn::Min(minX, x - reach), minX);
        minY = choose(lanes, hn::Min(minY, y - reach), minY);
        maxX = choose(lanes, hn::Max(maxX, x + reach), maxX);
        maxY = choose(lanes, hn::Max(maxY, y + reach), maxY);
    }

    HWY_INLINE TickBox whole() const {
        return {hn::GetLane(hn::MinOfLanes(IntTag(), minX)), hn::GetLane(hn::MinOfLanes(IntTag(), minY)),
                hn::GetLane(hn::MaxOfLanes(IntTag(), maxX)), hn::GetLane(hn::MaxOfLanes(IntTag(), maxY))};
    }
};

HWY_INLINE Ints stepsOf(Floats share) {
    return hn::ConvertTo(IntTag(), share * all(BodyBuild::kSteps));
}

HWY_INLINE std::uint64_t markIf(Mask anyLane, std::uint64_t mark) {
    return hn::AllFalse(FloatTag(), anyLane) ? 0 : mark;
}

HWY_INLINE GroupSurvey gatherGroup(CrowdState& state, std::size_t group, const Bodies& bodies) {
    const std::size_t firstRow = state.groupBegin(group);
    GroupNotes notes;
    GroupSurvey survey;
    Boxes reaches;
    for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
        const Rows rows = Rows::of(state, group, lane);
        const std::size_t firstBody = group * kBatch + lane;
        const Mask used = rows.used();
        const Traits traits = traitsOf(state, bodies.traits, rows);
        const Ints x = rows.load(state.x);
        const Ints y = rows.load(state.y);
        const Floats z = rows.load(state.z);
        storeSpots(x, y, traits.reach, bodies.spots, firstBody);
        reaches.add(used, x, y, traits.reach);

        const Ints states = rows.load(state.state);
        const Mask charging = isIn(states, UnitState::Charging);
        const Ints cells = rows.load(state.flowCell);
        const Ints way = choose(charging, rows.load(state.aim), hn::And(cells, allInts(FlowCell::kWayBits)));
        const Ints step = pairOf(rows.load(state.stepX), rows.load(state.stepY));
        const Floats pressure = rows.load(state.pressure);
        const Ints intent = hn::Or(way, asInts(pressureIn(asInts(pressure))));
        storeRecords({asWord(x), asWord(y), asWord(step), asWord(intent)}, bodies.motions + firstBody);
        const Ints shares = pairOf(stepsOf(rows.load(state.sideStep)), stepsOf(rows.load(state.congestion)));
        storeRecords({z, traits.radius, asWord(shares), asWord(traits.standing)}, bodies.builds + firstBody);
        const Ints cellsToGo =
            hn::And(hn::ShiftRight<2 * FlowCell::kAxisBits>(cells), allInts(FlowCell::kFarthest));
        const Floats toGo = floatsOf(cellsToGo) * all(float{kCellSize});
        rows.store(toGo, state.toGo);

        const Mask settled = hn::And(used, areSettled(states));
        const Mask still = hn::AndNot(pressure > all(0), hn::And(settled, maskOf(step == allInts(0))));
        notes.atEnd |= bitsOf(toGo == all(0)) << lane;
        notes.gathering |= bitsOf(hasFlag(cells, FlowCell::kGathering)) << lane;
        notes.cutOff |= bitsOf(hasFlag(cells, FlowCell::kCutOff)) << lane;
        notes.settled |= bitsOf(settled) << lane;
        notes.gathered |= bitsOf(hn::Or(isIn(states, UnitState::Arrived), isIn(states, UnitState::CutOff)))
                          << lane;
        notes.used |= bitsOf(used) << lane;
        survey.marks |= markIf(settled, GroupMarks::kSettled) |
                        markIf(hn::AndNot(still, used), GroupMarks::kStirring) |
                        markIf(hn::And(used, pressure > all(0)), GroupMarks::kPressed) |
                        markIf(hn::And(used, z != all(state.z[firstRow])), GroupMarks::kMixed);
        survey.lastStretch |= bitsOf(hn::And(hn::AndNot(charging, used), toGo <= all(bodies.lastStretch)))
                              << lane;
        survey.oneCrowd &=
            traits.shared && (rows.count == 0 || state.crowd[rows.first] == state.crowd[firstRow]);
    }
    bodies.notes[group] = notes;
    survey.reach = reaches.whole();
    return survey;
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
