#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// Advances one vehicle's preview by a frame. Outside the real tier that moves it; in it, the preview is
/// first reseeded from the body.
void advanceVehicle(const RoadRules& rules, Fleet fleet, std::uint32_t slot);

}  // namespace backlot
