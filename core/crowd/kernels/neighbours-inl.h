// Gives each unit of a group its own few neighbours, out of the many candidates near the group.
#if defined(BACKLOT_CROWD_NEIGHBOURS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_NEIGHBOURS_INL_H
#undef BACKLOT_CROWD_NEIGHBOURS_INL_H
#else
#define BACKLOT_CROWD_NEIGHBOURS_INL_H
#endif

#include "core/crowd/kernels/lanes-inl.h"

#include <cstring>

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
            missed |= bitsOf(ShortTag(), hn::Or(alongX.misses(loadShorts(spots.x + first), reach),
                                                alongY.misses(loadShorts(spots.y + first), reach)))
                      << lane;
        }
        end = listBits(bodies.notes[group].used & ~missed, group * kBatch, end);
    }
    std::fill_n(end, kBatch, bodies.nobody);
    return end - around.candidates;
}

/// For each lane, a bit for each of kBatch candidates whose reach may meet its own.
HWY_INLINE Shorts siftBatch(const Spots& spots, std::size_t firstBody, const std::uint32_t* candidates,
                            std::uint32_t* bodyOfBit) {
    const Shorts x = loadShorts(spots.x + firstBody);
    const Shorts y = loadShorts(spots.y + firstBody);
    const Shorts reach = loadShorts(spots.reach + firstBody);
    Shorts far = allShorts(0);
    HWY_UNROLL(4)
    for (std::size_t bit = kBatch; bit-- > 0;) {
        const std::uint32_t body = bodyOfBit[bit] = candidates[bit];
        const Shorts east = x - allShorts(spots.x[body]);
        const Shorts north = y - allShorts(spots.y[body]);
        const Shorts within = reach + allShorts(spots.reach[body]);
        const Shorts squared = hn::SaturatedAdd(hn::MulHigh(east, east), hn::MulHigh(north, north));
        // A true lane is all ones, which is -1.
        far = far + far - hn::VecFromMask(ShortTag(), squared > hn::MulHigh(within, within));
    }
    return hn::Not(far);
}

/// For each unit, a bit for each of up to kSiftedAtOnce candidates whose reach may meet its own.
HWY_INLINE void sift(const Spots& spots, std::size_t group, std::span<const std::uint32_t> candidates,
                     std::uint32_t* bodyOfBit, Batch<std::uint64_t>& near) {
    static_assert(std::endian::native == std::endian::little);
    for (std::size_t lane = 0; lane < kBatch; lane += kShortLanes) {
        std::array<Shorts, kSiftedAtOnce / kBatch> words;
        for (std::size_t i = 0; i < words.size(); ++i) {
            const std::size_t bit = i * kBatch;
            words[i] = bit < candidates.size()
                           ? siftBatch(spots, group * kBatch + lane, &candidates[bit], bodyOfBit + bit)
                           : allShorts(0);
        }
        std::array<std::int16_t, 4 * kShortLanes> byLane;
        hn::StoreInterleaved4(words[0], words[1], words[2], words[3], ShortTag(), byLane.data());
        for (std::size_t i = 0; i < kShortLanes; ++i) {
            std::memcpy(&near[lane + i], &byLane[4 * i], sizeof(std::uint64_t));
        }
    }
}

/// Sets the bodies of the first limits, and returns those limits. Each lane has its neighbours in the order
/// of the candidates, and nobody where it has fewer than another lane.
HWY_INLINE std::span<Limit> findNeighbours(const Bodies& bodies, const Vicinity& around) {
    const Spots spots = bodies.spots;
    const std::size_t count = listCandidates(bodies, around);
    const int units = std::popcount(bodies.notes[around.group].used);
    std::array<std::uint32_t, kSiftedAtOnce + 1> bodyOfBit;
    bodyOfBit.back() = bodies.nobody;
    Limit* slot = around.limits;
    for (std::size_t first = 0; first < count; first += kSiftedAtOnce) {
        const std::size_t sifted = std::min(kSiftedAtOnce, count - first);
        Batch<std::uint64_t> near;
        sift(spots, around.group, {around.candidates + first, sifted}, bodyOfBit.data(), near);
        if (HWY_UNLIKELY(units < int{kBatch})) {
            std::fill(near.begin() + units, near.end(), 0);
        }
        const std::uint64_t listed = ~std::uint64_t{0} >> (kSiftedAtOnce - sifted);
        const std::uint64_t self = first == 0 ? 1 : 0;
        int most = 0;
        HWY_UNROLL(16)
        for (std::size_t lane = 0; lane < kBatch; ++lane) {
            near[lane] &= listed & ~(self << lane);
            most = std::max(most, std::popcount(near[lane]));
        }
        for (; most > 0; --most, ++slot) {
            HWY_UNROLL(16)
            for (std::size_t lane = 0; lane < kBatch; ++lane) {
                slot->body[lane] = static_cast<std::int32_t>(bodyOfBit[std::countr_zero(near[lane])]);
                near[lane] &= near[lane] - 1;
            }
        }
    }
    return {around.limits, slot};
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
