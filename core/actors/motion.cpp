#include "core/actors/motion.h"

namespace backlot {
namespace {

constexpr Field kControlsFields[] = {
    FIELD(Controls, steer, "From -1, full right, to 1, full left"),
    FIELD(Controls, throttle, "From 0 to 1"),
    FIELD(Controls, brake, "From 0 to 1"),
    FIELD(Controls, handbrake, "Holds the vehicle still"),
    FIELD(Controls, reverse, "The throttle drives it backwards"),
    PADDING(Controls, padding),
};

constexpr Field kPreviewFields[] = {
    FIELD(Preview, distance, Unit::Metres, "Distance driven; reversing takes it back"),
    FIELD(Preview, speed, Unit::MetresPerSecond, "Speed along the route; never negative"),
    FIELD(Preview, steerAngle, Unit::Degrees, "Angle of the front wheels, positive to the left"),
    FIELD(Preview, updates, "How many times the preview has advanced"),
    FIELD(Preview, lastSlice, Unit::Seconds, "Length of the last update"),
};

}  // namespace

DESCRIBE_RECORD(Controls, kControlsFields);
DESCRIBE_RECORD(Preview, kPreviewFields);

}  // namespace backlot
