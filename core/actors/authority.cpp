#include "core/actors/authority.h"

#include <algorithm>
#include <cmath>

namespace backlot {
namespace {

constexpr Field kAuthorityFields[] = {
    FIELD(Authority, owner, "The task whose controls are in force"),
    FIELD(Authority, serial, "Rises each time that the owner changes or is cleared"),
    FIELD(Authority, hasDriver, "Both records put a ped in the driver's seat, or it holds a token"),
    PADDING(Authority, padding),
};

}  // namespace

DESCRIBE_RECORD(Authority, kAuthorityFields);

ControlAnswer Authority::offer(const TaskOwner& source, const Controls& offered, Controls& inForce) {
    if (!hasDriver) {
        return ControlAnswer::NoDriver;
    }
    if (owner && owner.tag != source.tag && owner.priority >= source.priority) {
        return ControlAnswer::Outranked;
    }
    if (!std::isfinite(offered.steer + offered.throttle + offered.brake)) {
        return ControlAnswer::NotFinite;
    }
    serial += owner.tag != source.tag ? 1 : 0;
    owner = source;
    inForce = {std::clamp(offered.steer, -1.0F, 1.0F),
               offered.brake > 0 ? 0 : std::clamp(offered.throttle, 0.0F, 1.0F),
               std::clamp(offered.brake, 0.0F, 1.0F), offered.handbrake, offered.reverse};
    return ControlAnswer::Accepted;
}

Because Authority::refusal(ControlAnswer answer, const TaskOwner& source) const {
    switch (answer) {
    case ControlAnswer::NoDriver:
        return Why::NoDriver;
    case ControlAnswer::Outranked:
        return {Why::Outranked, {}, 1.0 * source.priority, 1.0 * owner.priority};
    case ControlAnswer::NotFinite:
        return Why::ControlsNotFinite;
    default:
        return {};
    }
}

}  // namespace backlot
