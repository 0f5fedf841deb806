// Vectors of lanes. Like the other -inl.h files, this is compiled once for each SIMD target.
#if defined(BACKLOT_CROWD_LANES_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_LANES_INL_H
#undef BACKLOT_CROWD_LANES_INL_H
#else
#define BACKLOT_CROWD_LANES_INL_H
#endif

#include "core/base/frame.h"
#include "core/crowd/kernels/batches.h"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, kBatch>;
using IntTag = hn::RebindToSigned<FloatTag>;
using Floats = hn::Vec<FloatTag>;
using Ints = hn::Vec<IntTag>;
using Mask = hn::Mask<FloatTag>;

inline constexpr std::size_t kLanes = hn::MaxLanes(FloatTag());

HWY_INLINE Floats all(float value) {
    return hn::Set(FloatTag(), value);
}

HWY_INLINE Ints allInts(std::int32_t value) {
    return hn::Set(IntTag(), value);
}

HWY_INLINE Floats load(const Batch<float>& batch, std::size_t lane) {
    return hn::Load(FloatTag(), batch.data() + lane);
}

HWY_INLINE Ints load(const Batch<std::int32_t>& batch, std::size_t lane) {
    return hn::Load(IntTag(), batch.data() + lane);
}

HWY_INLINE void store(Floats value, Batch<float>& batch, std::size_t lane) {
    hn::Store(value, FloatTag(), batch.data() + lane);
}

HWY_INLINE void store(Ints value, Batch<std::int32_t>& batch, std::size_t lane) {
    hn::Store(value, IntTag(), batch.data() + lane);
}

HWY_INLINE Floats floatsOf(Ints value) {
    return hn::ConvertTo(FloatTag(), value);
}

HWY_INLINE Mask maskOf(hn::Mask<IntTag> mask) {
    return hn::RebindMask(FloatTag(), mask);
}

HWY_INLINE Ints choose(Mask mask, Ints yes, Ints no) {
    return hn::IfThenElse(hn::RebindMask(IntTag(), mask), yes, no);
}

/// The first lane is the lowest bit.
template <class Tag>
HWY_INLINE LaneBits bitsOf(Tag tag, hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bytes{};
    hn::StoreMaskBits(tag, mask, bytes.data());
    return bytes[0] | bytes[1] << 8U;
}

HWY_INLINE LaneBits bitsOf(Mask mask) {
    return bitsOf(FloatTag(), mask);
}

/// Writes `first` plus the position of each set bit, and returns the end. It may write kBatch numbers.
HWY_INLINE std::uint32_t* listBits(LaneBits bits, std::uint32_t first, std::uint32_t* list) {
    // Highway's Compress copies its whole table to the stack on each call when GCC compiles it.
    const hn::CappedTag<std::uint32_t, 8> tag;
    for (std::uint32_t bit = 0; bit < kBatch; bit += 8) {
        const unsigned byte = bits >> bit & 0xFFU;
        for (std::size_t i = 0; i < 8; i += hn::Lanes(tag)) {
            hn::StoreU(hn::LoadU(tag, &kSetBits[byte][i]) + hn::Set(tag, first + bit), tag, list + i);
        }
        list += hwy::PopCount(byte);
    }
    return list;
}

/// The signed number in some bits of each lane.
template <int LowestBit, int Bits>
HWY_INLINE Ints signedField(Ints words) {
    return hn::ShiftRight<32 - Bits>(hn::ShiftLeft<32 - Bits - LowestBit>(words));
}

HWY_INLINE Floats clamp(Floats value, float low, float high) {
    return hn::Min(hn::Max(value, all(low)), all(high));
}

HWY_INLINE Floats atLeastZero(Floats value) {
    return hn::Max(value, all(0));
}

/// -1 where the value is negative, and else 1.
HWY_INLINE Floats sideOf(Floats value) {
    return hn::IfThenElse(value < all(0), all(-1), all(1));
}

/// A plane vector in each lane.
struct Vectors {
    Floats x;
    Floats y;
};

HWY_INLINE Vectors all(Vec2f v) {
    return {all(v.x), all(v.y)};
}

HWY_INLINE Vectors operator+(const Vectors& a, const Vectors& b) {
    return {a.x + b.x, a.y + b.y};
}

HWY_INLINE Vectors operator-(const Vectors& a, const Vectors& b) {
    return {a.x - b.x, a.y - b.y};
}

HWY_INLINE Vectors operator*(const Vectors& v, Floats scale) {
    return {v.x * scale, v.y * scale};
}

HWY_INLINE Floats dot(const Vectors& a, const Vectors& b) {
    return a.x * b.x + a.y * b.y;
}

HWY_INLINE Vectors leftOf(const Vectors& v) {
    return {hn::Neg(v.y), v.x};
}

/// Never quite zero, so that it is safe to divide by.
HWY_INLINE Floats lengthOf(const Vectors& v) {
    return hn::Sqrt(dot(v, v) + all(1e-18F));
}

HWY_INLINE Vectors unitOf(const Vectors& v) {
    return v * (all(1) / lengthOf(v));
}

HWY_INLINE Vectors noLongerThan(const Vectors& v, Floats length) {
    return v * hn::Min(all(1), length / lengthOf(v));
}

HWY_INLINE Vectors choose(Mask mask, const Vectors& yes, const Vectors& no) {
    return {hn::IfThenElse(mask, yes.x, no.x), hn::IfThenElse(mask, yes.y, no.y)};
}

/// The units that a kernel moves at once: all or part of a group.
struct Units {
    Ints x;
    Ints y;
    Floats z;
    Floats radius;
    Ints rank;
    Ints team;
    Vectors lastStep;
    Vectors way;
    Floats pressure;
    Floats topStep;
    Floats wantedStep;
    std::size_t lane;  ///< Of the first, in its group.

    /// In metres.
    HWY_INLINE Vectors offsetTo(Ints toX, Ints toY) const {
        return Vectors{floatsOf(toX - x), floatsOf(toY - y)} * all(kMetresPerTick);
    }
    HWY_INLINE Vectors offsetTo(Ticks toX, Ticks toY) const { return offsetTo(allInts(toX), allInts(toY)); }

    HWY_INLINE Mask onFloor(Floats height) const { return hn::Abs(height - z) < all(float{kOtherFloor}); }
};

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
