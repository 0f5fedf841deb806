// Gives each unit of a group its own few neighbours, out of the many candidates near the group.
#if defined(BACKLOT_CROWD_NEIGHBOURS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_NEIGHBOURS_INL_H
#undef BACKLOT_CROWD_NEIGHBOURS_INL_H
#else
#define BACKLOT_CROWD_NEIGHBOURS_INL_H
#endif

#include "core/crowd/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

using ShortTag = hn::CappedTag<std::int16_t, kBatch>;
using Shorts = hn::Vec<ShortTag>;

inline constexpr std::size_t kShortLanes = hn::MaxLanes(ShortTag());

/// Candidates are sifted this many at a time, with a bit for each.
inline constexpr std::size_t kSiftedAtOnce = 64;

/// Keeps the low 16 bits.
HWY_INLINE Shorts allShorts(std::int32_t value) {
    return hn::Set(ShortTag(), static_cast<std::int16_t>(value));
}

HWY_INLINE Shorts loadShorts(const std::int16_t* from) {
    return hn::LoadU(ShortTag(), from);
}

HWY_INLINE LaneBits bitsOfShorts(hn::Mask<ShortTag> mask) {
#if HWY_TARGET == HWY_AVX2
    // Highway would pack 16-bit lanes with PEXT, which is very slow on AMD processors before Zen 3.
    const hn::Rebind<std::int8_t, ShortTag> bytes;
    return bitsOf(bytes, hn::MaskFromVec(hn::DemoteTo(bytes, hn::VecFromMask(ShortTag(), mask))));
#else
    return bitsOf(ShortTag(), mask);
#endif
}

/// A box's extent along one axis, in the scale of the spots.
struct Extent {
    HWY_INLINE Extent(Ticks low, Ticks high, int shift)
        : centre(allShorts((low + (high - low) / 2) >> shift)),
          half(allShorts(std::min(((high - low) >> shift) / 2 + 2, 0x7FFF))) {}

    HWY_INLINE hn::Mask<ShortTag> misses(Shorts at, Shorts reach) const {
        return hn::Abs(at - centre) > hn::SaturatedAdd(half, reach);
    }

    Shorts centre;
    Shorts half;
};

/// Lists the group's own bodies, and then the others in its reach. Returns how many there are. A batch of
/// nobody follows them.
HWY_INLINE std::size_t listCandidates(const Bodies& bodies, const Vicinity& around) {
    const Spots spots = bodies.spots;
    const Extent alongX(around.reach.minX, around.reach.maxX, spots.shift);
    const Extent alongY(around.reach.minY, around.reach.maxY, spots.shift);
    std::uint32_t* end = listBits(bodies.notes[around.group].used, around.group * kBatch, around.candidates);
    for (const std::uint32_t group : around.otherGroups) {
        LaneBits missed = 0;
        for (std::size_t lane = 0; lane < kBatch; lane += kShortLanes) {
            const std::size_t first = group * kBatch + lane;
            const Shorts reach = loadShorts(spots.reach + first);
            missed |= bitsOfShorts(hn::Or(alongX.misses(loadShorts(spots.x + first), reach),
                                          alongY.misses(loadShorts(spots.y + first), reach)))
                      << lane;
        }
        end = listBits(bodies.notes[group].used & ~missed, group * kBatch, end);
    }
    std::fill_n(end, kBatch, bodies.nobody);
    return end - around.candidates;
}

/// For each lane, a bit for each of kBatch candidates whose reach does not meet its own.
template <bool Alike>
HWY_INLINE Shorts siftBatch(const Spots& spots, std::size_t firstBody, const std::uint32_t* candidates) {
    const Shorts x = loadShorts(spots.x + firstBody);
    const Shorts y = loadShorts(spots.y + firstBody);
    const Shorts reach = loadShorts(spots.reach + firstBody);
    Shorts far = allShorts(0);
    HWY_UNROLL(16)
    for (std::size_t i = 1; i <= kBatch; ++i) {
        const std::uint32_t body = candidates[kBatch - i];
        const Shorts east = x - allShorts(spots.x[body]);
        const Shorts north = y - allShorts(spots.y[body]);
        const Shorts within = reach + (Alike ? reach : allShorts(spots.reach[body]));
        const Shorts squared = hn::SaturatedAdd(hn::MulHigh(east, east), hn::MulHigh(north, north));
        // A true lane is all ones, which is -1.
        far = far + far - hn::VecFromMask(ShortTag(), squared > hn::MulHigh(within, within));
    }
    return far;
}

/// For each batch of some candidates and each unit, a bit for each candidate whose reach may meet its own.
using NearBits = std::array<Batch<std::uint16_t>, kSiftedAtOnce / kBatch>;

HWY_INLINE void sift(const Spots& spots, const Vicinity& around, std::span<const std::uint32_t> candidates,
                     NearBits& near) {
    near = {};
    for (std::size_t first = 0; first < candidates.size(); first += kBatch) {
        const Shorts listed = allShorts((1 << std::min(kBatch, candidates.size() - first)) - 1);
        for (std::size_t lane = 0; lane < kBatch; lane += kShortLanes) {
            const std::size_t body = around.group * kBatch + lane;
            const Shorts far = around.alike ? siftBatch<true>(spots, body, &candidates[first])
                                            : siftBatch<false>(spots, body, &candidates[first]);
            const hn::RebindToUnsigned<ShortTag> tag;
            hn::StoreU(hn::BitCast(tag, hn::AndNot(far, listed)), tag, &near[first / kBatch][lane]);
        }
    }
}

/// Lists the candidates, and copies their motions to where the lanes fetch them from. Returns how many there
/// are.
HWY_INLINE std::size_t findCandidates(const Bodies& bodies, const Vicinity& around) {
    const std::size_t count = listCandidates(bodies, around);
    const BodyMotion* from = bodies.motions;
    const std::uint32_t* candidates = around.candidates;
    BodyMotion* to = around.candidateMotions;
    for (std::size_t first = 0; first <= count; first += kBatch) {
        HWY_UNROLL(16)
        for (std::size_t i = first; i < first + kBatch; ++i) {
            to[i] = from[candidates[i]];
        }
    }
    return count;
}

HWY_INLINE Ints wordOf(const NearBits& near, std::size_t word, std::size_t lane) {
    const hn::Rebind<std::uint16_t, IntTag> narrow;
    return hn::Or(hn::PromoteTo(IntTag(), hn::LoadU(narrow, &near[2 * word][lane])),
                  hn::ShiftLeft<16>(hn::PromoteTo(IntTag(), hn::LoadU(narrow, &near[2 * word + 1][lane]))));
}

/// Gives each lane of one part its neighbours among 64 candidates from `first` on, one in each slot and in
/// the order of the candidates. A lane that has fewer than another gets the candidate `nobody`. Returns the
/// next slot.
HWY_INLINE Limit* dealNeighbours(const NearBits& near, std::size_t first, std::size_t nobody, Mask used,
                                 std::size_t lane, Limit* slot) {
    static constexpr auto kOwnBits = [] {
        Batch<std::int32_t> bits{};
        for (std::size_t i = 0; i < kBatch; ++i) {
            bits[i] = 1 << i;
        }
        return bits;
    }();
    constexpr int kSize = sizeof(BodyMotion);
    const Ints zero = allInts(0);
    const Ints self = first == 0 ? hn::LoadU(IntTag(), &kOwnBits[lane]) : zero;
    Ints low = choose(used, hn::AndNot(self, wordOf(near, 0, lane)), zero);
    Ints high = choose(used, wordOf(near, 1, lane), zero);
    // The position of a bit is the exponent of the float that it converts to, less 127.
    Ints base = allInts((static_cast<int>(first) - 127) * kSize);
    for (; !hn::AllTrue(IntTag(), hn::Or(low, high) == zero); ++slot) {
        const Ints spent = hn::VecFromMask(IntTag(), low == zero);
        low = hn::Or(low, hn::And(high, spent));
        high = hn::AndNot(spent, high);
        base = base + hn::And(spent, allInts(32 * kSize));
        const Ints bit = hn::And(low, zero - low);
        low = hn::Xor(low, bit);
        const Ints exponent =
            hn::And(hn::ShiftRight<23 - 4>(hn::BitCast(IntTag(), floatsOf(bit))), allInts(255 * kSize));
        store(hn::IfThenElse(bit == zero, allInts(static_cast<int>(nobody) * kSize), base + exponent),
              slot->candidate, lane);
    }
    return slot;
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
