#pragma once

#include "core/base/footprint.h"
#include "core/crowd/box_tree.h"
#include "core/crowd/crowd_state.h"

namespace backlot {

/// A strip of one floor. The floor may rise or fall along it by up to 15%.
struct Corridor {
    Vec3 start{0};
    Vec2 direction{1, 0};  ///< A unit vector.
    double length = 0;     ///< m
    double halfWidth = 0;  ///< m
};

struct UnitAhead {
    EntityId unit;
    double distance = 0;  ///< m that the corridor's start can advance before it touches the unit; at least 0
};

/// Finds units by place. Building one costs about a nanosecond a unit, and a query far from every unit is
/// one test of sixteen boxes. It reads the state, which must not change while it is in use; any number of
/// threads may query it at once.
class UnitFinder {
public:
    explicit UnitFinder(const CrowdState& state);

    /// The first unit whose disc reaches into the corridor; of two as near, the one with the lower id.
    std::optional<UnitAhead> nearestIn(const Corridor& corridor) const;

    /// Whether the disc of any unit reaches into the footprint.
    bool anyIn(const Footprint& footprint) const;

    /// A quick test that errs towards true.
    bool mayBeIn(const Bounds& bounds) const { return groups_.anyIn(TickBox::of(bounds)); }

private:
    const CrowdState* state_;
    BoxTree groups_;
};

}  // namespace backlot
