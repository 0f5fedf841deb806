#include "core/driving/route/shift.h"

namespace backlot {
namespace {

constexpr Field kShiftFields[] = {
    FIELD(Shift, start, Unit::Metres, "Distance driven when it began to move over"),
    FIELD(Shift, end, Unit::Metres, "Distance driven by which all of it is in one lane again"),
    FIELD(Shift, landing, Unit::Metres,
          "From here to the end, its own lane is kept free for it to pull back in"),
    FIELD(Shift, length, Unit::Metres, "Of road over which it moves"),
    FIELD(Shift, clear, Unit::Metres, "Of road after which it is clear of the lane that it leaves"),
    FIELD(Shift, from, Unit::Metres, "To the left of its lane's line, at first"),
    FIELD(Shift, to, Unit::Metres, "And at last"),
    FIELD(Shift, topSpeed, Unit::MetresPerSecond, "The most at which it overtakes"),
    FIELD(Shift, beside, Unit::Lane, "The lane that it leaves or borrows"),
};

}  // namespace

DESCRIBE_RECORD(Shift, kShiftFields);

}  // namespace backlot
