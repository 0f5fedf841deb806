#pragma once

#include "core/events/reason.h"
#include "core/schema/field.h"

namespace backlot {

/// All zeros is valid, but there is no such handling to drive with.
NAMED_ENUM(HandlingStatus, Missing, NotReady, Ready)

struct Handling {
    float mass = 0;
    float traction = 0;
    float brakeForce = 0;
    float lock = 0;
    std::uint32_t id = 0;

    static const RecordType kType;

    HandlingStatus status() const {
        if (id == 0) {
            return HandlingStatus::Missing;
        }
        return mass > 0 ? HandlingStatus::Ready : HandlingStatus::NotReady;
    }
};

/// Why the first field that is out of its range is refused; no reason if all are valid.
Because refusalOf(const Handling& handling);

}  // namespace backlot
