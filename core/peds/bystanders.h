#pragma once

#include "core/driving/drive_context.h"
#include "core/peds/walking/street.h"
#include "core/spatial/sorted_by_x.h"

namespace backlot {

/// What drivers must keep clear of in one frame: peds in the open, and doors that stand out. Any thread may
/// ask it.
class Bystanders {
public:
    explicit Bystanders(const People& people);

    bool empty() const { return all_.empty(); }
    /// The nearest in a corridor, as for a Lookout.
    std::optional<Sighting> nearestIn(Vec3 start, Vec2 direction, double length, double halfWidth) const;

private:
    struct Obstacle {
        EntityId who;
        Vec3 at;
        double radius = 0;
    };

    SortedByX<Obstacle> all_;
};

/// A walk for each ped that stands where nobody put it, and keeps a vehicle waiting; or that one nudges.
std::vector<PedSlot> stepsAside(const People& people, Street& street);

}  // namespace backlot
