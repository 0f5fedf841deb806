#pragma once

#include "core/actors/vehicle_type.h"
#include "core/crowd/unit_type.h"

namespace backlot {

/// The types of resources/vehicle_types.json, which is compiled in.
std::vector<VehicleType> builtInVehicleTypes();

/// Likewise, those of resources/unit_types.json.
std::vector<UnitType> builtInUnitTypes();

}  // namespace backlot
