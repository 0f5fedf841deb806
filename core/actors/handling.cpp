#include "core/actors/handling.h"
#include <cmath>

namespace backlot {
namespace {

constexpr Field kHandlingFields[] = {
    FIELD(Handling, mass, Unit::Kilograms, "Mass"),
    FIELD(Handling, traction, "Scales the acceleration at full throttle, which is 5 m/s² at 1"),
    FIELD(Handling, brakeForce, "Scales the deceleration at full brake, which is 8 m/s² at 1"),
    FIELD(Handling, lock, Unit::Degrees, "Angle of the front wheels at full steer"),
    FIELD(Handling, id, "Names the set that it came from; 0 if it is missing"),
};

struct Range {
    float Handling::*field;
    float most;
    Why refusal;
};

constexpr Range kRanges[] = {{&Handling::mass, 1e9F, Why::MassRefused},
                             {&Handling::traction, 10, Why::TractionRefused},
                             {&Handling::brakeForce, 10, Why::BrakeForceRefused},
                             {&Handling::lock, 90, Why::LockRefused}};

}  // namespace

DESCRIBE_RECORD(Handling, kHandlingFields);

Because refusalOf(const Handling& handling) {
    for (const Range& range : kRanges) {
        if (const float value = handling.*range.field; std::isnan(value) || value < 0 || value > range.most) {
            return {range.refusal, {}, value, range.most};
        }
    }
    return {};
}

}  // namespace backlot
