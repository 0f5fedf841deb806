#pragma once

#include "core/world/assets.h"

namespace backlot::explore {

/// A vehicle of the scene as it is placed for one of its numbered starting poses: up to 25 m further on or
/// back, 1.5 m to either side and 20° askew, and clear of other vehicles and of walls.
VehicleSetup posedAtRandom(const Assets& assets, std::size_t vehicle, int number);

}  // namespace backlot::explore
