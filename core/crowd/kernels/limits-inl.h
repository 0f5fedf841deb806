// Turns the step that a unit would like into one that touches nothing.
#if defined(BACKLOT_CROWD_LIMITS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef BACKLOT_CROWD_LIMITS_INL_H
#undef BACKLOT_CROWD_LIMITS_INL_H
#else
#define BACKLOT_CROWD_LIMITS_INL_H
#endif

#include "core/crowd/kernels/lanes-inl.h"

HWY_BEFORE_NAMESPACE();
namespace backlot::crowd::HWY_NAMESPACE {

/// m by which a deflected step stays inside its limit, so that rounding it to ticks cannot break it.
inline constexpr float kLimitSlack = 0.0005F;

/// Top steps that a step can reach while it slides, before it is cut back: a little over the root of two.
inline constexpr float kLongestSlide = 1.45F;

/// The half-planes within which the steps of some units must end.
class Limits {
public:
    Limits() = default;
    /// The first `count` are in the storage already.
    HWY_INLINE Limits(Limit* storage, std::size_t count, const Units& units)
        : binding_(units.topStep * all(kLongestSlide) + all(2 * kLimitSlack)), list_(storage),
          lane_(units.lane), count_(count) {}

    /// A limit that no lane can reach is left out. That changes no result, so it may differ by target.
    HWY_INLINE void add(const Vectors& normal, Floats allowed) {
        Limit& limit = list_[count_];
        store(normal.x, limit.x, lane_);
        store(normal.y, limit.y, lane_);
        store(allowed, limit.allowed, lane_);
        count_ += hn::AllFalse(FloatTag(), allowed < binding_) ? 0 : 1;
    }

    /// Frees some lanes from every limit added so far.
    HWY_INLINE void lift(Mask lanes) {
        for (std::size_t i = 0; i < count_; ++i) {
            store(hn::IfThenElse(lanes, all(1e3F), load(list_[i].allowed, lane_)), list_[i].allowed, lane_);
        }
    }

    struct Breach {
        Vectors normal;
        Floats excess;  ///< Zero where the step breaks no limit; the normal is then zero too.
    };

    HWY_INLINE Breach worstBreach(const Vectors& step) const {
        Breach worst{all(Vec2f(0)), all(-kLimitSlack)};
        for (std::size_t i = 0; i < count_; ++i) {
            const Vectors normal = normalAt(i);
            const Floats excess = dot(step, normal) - load(list_[i].allowed, lane_);
            worst.normal = choose(excess > worst.excess, normal, worst.normal);
            worst.excess = hn::Max(worst.excess, excess);
        }
        return {worst.normal, worst.excess + all(kLimitSlack)};
    }

    /// The factor by which a step must shrink to keep every limit. This alone is what rules out overlap.
    HWY_INLINE Floats excessOf(const Vectors& step) const {
        Floats tooLong = all(1);
        for (std::size_t i = 0; i < count_; ++i) {
            tooLong = hn::Max(tooLong, dot(step, normalAt(i)) / (load(list_[i].allowed, lane_) + all(1e-6F)));
        }
        return tooLong;
    }

private:
    HWY_INLINE Vectors normalAt(std::size_t i) const {
        return {load(list_[i].x, lane_), load(list_[i].y, lane_)};
    }

    Floats binding_;
    Limit* list_;
    std::size_t lane_;
    std::size_t count_;
};

/// A step that has been slid along a limit, and that limit's normal.
struct Slide {
    Vectors step;
    Vectors normal;
};

/// Slides a step along the limit that it breaks most.
HWY_INLINE Slide slide(const Limits::Breach& first, const Vectors& step, Floats topStep, Floats slip) {
    const Vectors along = leftOf(first.normal);
    // Met head on, all pass on the right, so that two who meet do not mirror each other.
    const Floats side = sideOf(dot(step, along) - topStep * all(0.01F));
    return {step + (along * (side * slip) - first.normal) * first.excess, first.normal};
}

/// Backs off the next limit. Where that would break the first again, goes to the corner of the two.
HWY_INLINE Vectors backOff(const Limits::Breach& second, const Slide& first, Floats topStep) {
    const Vectors along = leftOf(first.normal);
    const Floats across = dot(along, second.normal);
    const Mask corner = hn::And(dot(first.normal, second.normal) < all(0), hn::Abs(across) > all(0.1F));
    const Vectors back =
        choose(corner, along * (all(1) / hn::IfThenElse(corner, across, all(1))), second.normal);
    return noLongerThan(first.step - back * second.excess, topStep);
}

}  // namespace backlot::crowd::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
