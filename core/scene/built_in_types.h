#pragma once

#include "core/actors/vehicle_type.h"

namespace backlot {

/// The types of resources/vehicle_types.json, which is compiled in.
std::vector<VehicleType> builtInVehicleTypes();

}  // namespace backlot
