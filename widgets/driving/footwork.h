#pragma once

#include "core/peds/ped.h"
#include "core/world/command.h"
#include "widgets/driving/hand_controls.h"

namespace backlot::ui {

/// Walks a ped by keys. It gives the ordinary orders, a few metres at a time, so a walk keeps to the navmesh,
/// rewinds, and can be kept in the script.
class Footwork {
public:
    /// What the keys now call for, with no actor named; mostly nothing. `up` is the way that W leads.
    std::vector<Command> advance(const DrivingKeys& keys, Vec2 up, const Ped& ped);
    bool walks() const { return velocity_ != Vec2(0); }

private:
    Vec2 velocity_{0};  ///< m/s, as last ordered
    Vec2 goal_{0};
};

}  // namespace backlot::ui
