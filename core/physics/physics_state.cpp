#include "core/physics/physics_state.h"

#include <algorithm>

namespace backlot {
namespace {

constexpr Field kRealFields[] = {
    FIELD(RealVehicle, body, "Its rigid body"),
    FIELD(RealVehicle, trailer, "That of its trailer; without one, it has no id"),
    FIELD(RealVehicle, seam, "What passes between its driver and physics"),
    FIELD(RealVehicle, slot, "Where the vehicle is stored"),
    PADDING(RealVehicle, padding),
};

constexpr Field kFaultFields[] = {
    FIELD(InjectedFault, vehicle, "Whose seam it is in"),
    FIELD(InjectedFault, until, Unit::Frame, "The last frame that shows it"),
    FIELD(InjectedFault, fault, "What goes wrong"),
    PADDING(InjectedFault, padding),
};

}  // namespace

DESCRIBE_RECORD(RealVehicle, kRealFields);
DESCRIBE_RECORD(InjectedFault, kFaultFields);

SeamFault PhysicsState::faultOf(EntityId vehicle) const {
    const auto found = std::ranges::find(faults, vehicle, &InjectedFault::vehicle);
    return found != faults.end() ? found->fault : SeamFault::None;
}

void PhysicsState::listTables(Tables& tables) {
    tables.add("adapter", adapter);
    tables.add("game_is_silent", gameIsSilent);
    tables.add("real_vehicles", reals);
    tables.add("contacts", contacts);
    tables.add("seam_faults", faults);
}

}  // namespace backlot
