#include "core/actors/vehicle.h"

namespace backlot {
namespace {

constexpr Field kVehicleFields[] = {
    FIELD(Vehicle, id, "Which vehicle this is"),
    FIELD(Vehicle, position, Unit::Metres, "Centre of the footprint, on the surface beneath it"),
    FIELD(Vehicle, forward, "Unit vector along the body, in plan"),
    FIELD(Vehicle, slope, "Rise of the nose for each metre of length"),
    FIELD(Vehicle, speed, Unit::MetresPerSecond, "Of its centre; negative in reverse"),
    FIELD(Vehicle, preview, "The kinematic preview"),
    FIELD(Vehicle, controls, "The controls in force"),
    FIELD(Vehicle, handling, "How it answers the controls"),
    FIELD(Vehicle, tasks, "Its task stack in the pool; -1 while it is parked"),
    FIELD(Vehicle, real, "Its body and seam in their pool; -1 outside the real tier"),
    FIELD(Vehicle, trailer, "Its trailer in their pool; -1 for none"),
    FIELD(Vehicle, type, "Index of its vehicle type"),
    FIELD(Vehicle, indicator, "Which indicator is on"),
    FIELD(Vehicle, tier, "How it is moved"),
    FIELD(Vehicle, siren, "Its siren is on"),
    FIELD(Vehicle, horn, "Its horn sounds"),
    FIELD(Vehicle, damaged,
          "It has been in a heavy collision, and counts as a wreck once it is left standing"),
    FIELD(Vehicle, presence, "What other drivers take it for"),
    FIELD(Vehicle, manoeuvre, "What it does that keeps it real"),
};

static_assert(sizeof(Vehicle) <= 128, "keep the hot record within two cache lines");

}  // namespace

DESCRIBE_RECORD(Vehicle, kVehicleFields);

}  // namespace backlot
