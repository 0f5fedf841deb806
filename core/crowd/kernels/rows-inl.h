// Between lanes and memory: rows of the columns, and records of four words.
#if defined(BACKLOT_CROWD_ROWS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_ROWS_INL_H
#undef BACKLOT_CROWD_ROWS_INL_H
#else
#define BACKLOT_CROWD_ROWS_INL_H
#endif

#include "core/crowd/crowd_state.h"
#include "core/crowd/flow/flow_cell.h"
#include "core/crowd/kernels/lanes-inl.h"

#include <cstring>

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

/// The rows that fill some lanes of a group.
struct Rows {
    std::size_t first;
    std::size_t count;  ///< Up to kLanes.
    bool followed;  ///< Its chunk goes on for a whole vector from the first; another thread may write beyond.

    HWY_INLINE static Rows of(const CrowdState& state, std::size_t group, std::size_t lane) {
        const std::size_t end = state.groupEnds[group];
        const std::size_t first = std::min(state.groupBegin(group) + lane, end);
        const std::size_t lastOfChunk =
            std::min((group / kGroupsInAChunk + 1) * kGroupsInAChunk, state.groupEnds.size()) - 1;
        return {first, std::min(end - first, kLanes), first + kLanes <= state.groupEnds[lastOfChunk]};
    }

    HWY_INLINE Mask used() const { return hn::FirstN(FloatTag(), count); }

    /// Unused lanes hold the next rows, or zeros at the end of the chunk.
    template <class Lane, class T>
    HWY_INLINE auto loadAs(const std::vector<T>& column) const {
        static_assert(sizeof(Lane) == sizeof(T));
        const hn::Rebind<Lane, FloatTag> tag;
        if (HWY_LIKELY(followed)) {
            return hn::LoadU(tag, reinterpret_cast<const Lane*>(column.data() + first));
        }
        std::array<Lane, kLanes> lanes{};
        std::memcpy(lanes.data(), column.data() + first, count * sizeof(T));
        return hn::LoadU(tag, lanes.data());
    }

    HWY_INLINE Floats load(const std::vector<float>& column) const { return loadAs<float>(column); }
    HWY_INLINE Ints load(const std::vector<Ticks>& column) const { return loadAs<Ticks>(column); }
    HWY_INLINE Ints load(const std::vector<UnitState>& column) const {
        return hn::PromoteTo(IntTag(), loadAs<std::uint8_t>(column));
    }
    template <class Narrow>
    HWY_INLINE Ints load(const std::vector<Narrow>& column) const {
        return hn::PromoteTo(IntTag(), loadAs<Narrow>(column));
    }

    template <class Vector, class T>
    HWY_INLINE void store(Vector value, std::vector<T>& column) const {
        const hn::Rebind<T, FloatTag> tag;
        if (HWY_LIKELY(count == kLanes)) {
            hn::StoreU(value, tag, column.data() + first);
            return;
        }
        std::array<T, kLanes> lanes;
        hn::StoreU(value, tag, lanes.data());
        std::memcpy(column.data() + first, lanes.data(), count * sizeof(T));
    }
};

HWY_INLINE Mask isIn(Ints states, UnitState state) {
    return maskOf(states == allInts(static_cast<std::int32_t>(state)));
}

HWY_INLINE Mask areSettled(Ints states) {
    return maskOf(states > allInts(static_cast<std::int32_t>(UnitState::Fighting) - 1));
}

/// A record in each lane, word by word.
using Words = std::array<Floats, 4>;

HWY_INLINE Ints asInts(Floats word) {
    return hn::BitCast(IntTag(), word);
}

HWY_INLINE Floats asWord(Ints value) {
    return hn::BitCast(FloatTag(), value);
}

template <class Record>
HWY_INLINE Words loadRecords(const Record* records) {
    static_assert(sizeof(Record) == 4 * sizeof(float));
    Words words;
    hn::LoadInterleaved4(FloatTag(), reinterpret_cast<const float*>(records), words[0], words[1], words[2],
                         words[3]);
    return words;
}

template <class Record>
HWY_INLINE void storeRecords(const Words& words, Record* records) {
    static_assert(sizeof(Record) == 4 * sizeof(float));
    hn::StoreInterleaved4(words[0], words[1], words[2], words[3], FloatTag(),
                          reinterpret_cast<float*>(records));
}

// Ways to find the record of each lane.

template <class Record>
struct ByIndex {
    const Record* records;
    const std::int32_t* indices;

    HWY_INLINE const Record* of(std::size_t lane) const { return records + indices[lane]; }
};

struct MotionsOf {
    const BodyMotion* motions;
    const std::int32_t* candidates;  ///< As in Limit::candidate.

    HWY_INLINE const BodyMotion* of(std::size_t lane) const {
        return reinterpret_cast<const BodyMotion*>(reinterpret_cast<const std::byte*>(motions) +
                                                   static_cast<std::uint32_t>(candidates[lane]));
    }
};

struct BuildsOf {
    const BodyBuild* builds;
    const std::uint32_t* bodies;
    const std::int32_t* candidates;

    HWY_INLINE const BodyBuild* of(std::size_t lane) const {
        return builds + bodies[static_cast<std::uint32_t>(candidates[lane]) / sizeof(BodyMotion)];
    }
};

#if HWY_TARGET == HWY_SCALAR

template <class Finder>
HWY_INLINE Words fetchRecords(const Finder& finder) {
    return loadRecords(finder.of(0));
}

#else

/// The records of every fourth lane, end to end.
template <class Tag, class Finder>
HWY_INLINE hn::Vec<Tag> everyFourth(Tag tag, const Finder& finder, std::size_t lane) {
    if constexpr (hn::MaxLanes(Tag()) == 4) {
        return hn::Load(tag, reinterpret_cast<const float*>(finder.of(lane)));
    } else {
        const hn::Half<Tag> half;
        return hn::Combine(tag, everyFourth(half, finder, lane + hn::MaxLanes(half)),
                           everyFourth(half, finder, lane));
    }
}

/// One record for each lane. A transposition is several times as quick as four gathers.
template <class Finder>
HWY_INLINE Words fetchRecords(const Finder& finder) {
    const FloatTag tag;
    const Floats a = everyFourth(tag, finder, 0);
    const Floats b = everyFourth(tag, finder, 1);
    const Floats c = everyFourth(tag, finder, 2);
    const Floats d = everyFourth(tag, finder, 3);
    const Floats lowAC = hn::InterleaveLower(tag, a, c);
    const Floats lowBD = hn::InterleaveLower(tag, b, d);
    const Floats highAC = hn::InterleaveUpper(tag, a, c);
    const Floats highBD = hn::InterleaveUpper(tag, b, d);
    return {hn::InterleaveLower(tag, lowAC, lowBD), hn::InterleaveUpper(tag, lowAC, lowBD),
            hn::InterleaveLower(tag, highAC, highBD), hn::InterleaveUpper(tag, highAC, highBD)};
}

#endif

/// In ticks.
HWY_INLINE Vectors stepIn(Ints word) {
    return {floatsOf(signedField<0, 16>(word)), floatsOf(hn::ShiftRight<16>(word))};
}

/// In steps of FlowCell::kWayStep.
HWY_INLINE Vectors wayIn(Ints intent) {
    constexpr int kBits = FlowCell::kAxisBits;
    return {floatsOf(signedField<0, kBits>(intent)), floatsOf(signedField<kBits, kBits>(intent))};
}

HWY_INLINE Floats pressureIn(Ints intent) {
    return asWord(hn::And(intent, allInts(~0xFFFF)));
}

/// Keeps the low 16 bits of each.
HWY_INLINE Ints pairOf(Ints low, Ints high) {
    return hn::Or(hn::And(low, allInts(0xFFFF)), hn::ShiftLeft<16>(high));
}

struct Motions {
    HWY_INLINE explicit Motions(const Words& words)
        : x(asInts(words[0])), y(asInts(words[1])), step(asInts(words[2])), intent(asInts(words[3])) {}

    Ints x;
    Ints y;
    Ints step;
    Ints intent;  ///< The way and the pressure.
};

struct Builds {
    HWY_INLINE explicit Builds(const Words& words)
        : z(words[0]), radius(words[1]), shares(asInts(words[2])), standing(asInts(words[3])) {}

    HWY_INLINE Floats sideStep() const {
        return floatsOf(signedField<0, 16>(shares)) * all(1 / BodyBuild::kSteps);
    }
    HWY_INLINE Mask congested() const {
        return maskOf(shares > allInts(static_cast<int>(BodyBuild::kSteps) / 2 << 16));
    }
    HWY_INLINE Ints rank() const { return hn::And(standing, allInts(0xFFFF)); }
    HWY_INLINE Ints team() const { return hn::ShiftRight<16>(standing); }

    Floats z;
    Floats radius;
    Ints shares;
    Ints standing;
};

struct Traits {
    Floats radius;
    Floats topStep;
    Ints reach;
    Ints standing;  ///< The rank and the team.
    bool shared;    ///< By all lanes.
};

HWY_INLINE Traits traitsOf(const CrowdState& state, const CrowdTraits* byCrowd, const Rows& rows) {
    const Ints own = rows.load(state.crowd);
    const std::int32_t first = hn::GetLane(own);
    if (hn::AllFalse(FloatTag(), hn::And(rows.used(), maskOf(own != allInts(first))))) {
        const CrowdTraits& one = byCrowd[first];
        return {all(one.radius), all(one.topStep), allInts(one.reach), allInts(one.rank | one.team << 16),
                true};
    }
    std::array<std::int32_t, kLanes> crowds;
    hn::StoreU(own, IntTag(), crowds.data());
    const Words words = fetchRecords(ByIndex<CrowdTraits>{byCrowd, crowds.data()});
    return {words[0], words[1], asInts(words[2]), asInts(words[3]), false};
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
