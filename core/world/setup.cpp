#include "core/world/setup.h"

#include <algorithm>

namespace backlot {

const VehicleType* Setup::typeOf(const VehicleSetup& vehicle) const {
    const auto found = std::ranges::find(vehicleTypes, vehicle.type, &VehicleType::name);
    return found != vehicleTypes.end() ? &*found : nullptr;
}

const UnitType* Setup::findUnitType(std::string_view id) const {
    for (const std::vector<UnitType>* types : {&unitTypes, &stockUnitTypes}) {
        if (const auto found = std::ranges::find(*types, id, &UnitType::id); found != types->end()) {
            return &*found;
        }
    }
    return nullptr;
}

UnitType Setup::unitOf(const CrowdSetup& crowd) const {
    const UnitType* type = findUnitType(crowd.type);
    UnitType unit = type != nullptr ? *type : UnitType();
    unit.radius = crowd.radius.value_or(unit.radius);
    unit.speed = crowd.speed.value_or(unit.speed);
    unit.rank = crowd.rank.value_or(unit.rank);
    return unit;
}

}  // namespace backlot
