// The view of a group, made from its rows and their flow cells.
#if defined(BACKLOT_CROWD_GATHER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_GATHER_INL_H
#undef BACKLOT_CROWD_GATHER_INL_H
#else
#define BACKLOT_CROWD_GATHER_INL_H
#endif

#include "core/crowd/flow/flow_cell.h"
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

HWY_INLINE GroupSurvey gatherGroup(CrowdState& state, std::size_t group, const std::int32_t* flowCells,
                                   const Bodies& bodies) {
    constexpr int kAxisBits = FlowCell::kAxisBits;
    GroupNotes notes{.calm = true};
    LaneBits lastStretch = 0;
    Boxes reaches;
    for (std::size_t lane = 0; lane < kBatch; lane += kLanes) {
        const Rows rows = Rows::of(state, group, lane);
        const std::size_t firstBody = group * kBatch + lane;
        const Mask used = rows.used();
        const Traits traits = traitsOf(state, bodies.traits, rows);
        const Ints x = rows.load(state.x);
        const Ints y = rows.load(state.y);
        storeRecords({asWord(x), asWord(y), rows.load(state.z), traits.radius}, bodies.places + firstBody);
        storeSpots(x, y, traits.reach, bodies.spots, firstBody);
        reaches.add(used, x, y, traits.reach);

        const Ints cells = hn::LoadU(IntTag(), flowCells + lane);
        const Vectors way = Vectors{floatsOf(signedField<0, kAxisBits>(cells)),
                                    floatsOf(signedField<kAxisBits, kAxisBits>(cells))} *
                            all(FlowCell::kWayStep);
        const Ints step = hn::Or(hn::And(rows.load(state.stepX), allInts(0xFFFF)),
                                 hn::ShiftLeft<16>(rows.load(state.stepY)));
        const Floats pressure = rows.load(state.pressure);
        storeRecords({asWord(step), way.x, way.y, pressure}, bodies.motions + firstBody);
        const Floats toGo =
            floatsOf(hn::And(hn::ShiftRight<2 * kAxisBits>(cells), allInts(FlowCell::kFarthest))) *
            all(float{kCellSize});
        rows.store(toGo, state.toGo);

        const Mask settled = hn::And(used, areSettled(rows.load(state.state)));
        const Mask still = hn::AndNot(pressure > all(0), hn::And(settled, maskOf(step == allInts(0))));
        notes.atEnd |= bitsOf(toGo == all(0)) << lane;
        notes.gathering |= bitsOf(hasFlag(cells, FlowCell::kGathering)) << lane;
        notes.cutOff |= bitsOf(hasFlag(cells, FlowCell::kCutOff)) << lane;
        notes.settled |= bitsOf(settled) << lane;
        notes.used |= bitsOf(used) << lane;
        notes.calm &= hn::AllFalse(FloatTag(), hn::AndNot(still, used));
        lastStretch |= bitsOf(hn::And(used, toGo <= traits.lastStretch)) << lane;
    }
    bodies.notes[group] = notes;
    return {reaches.whole(), lastStretch};
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
