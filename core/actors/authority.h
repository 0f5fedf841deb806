#pragma once

#include "core/actors/motion.h"
#include "core/tasks/task_stack.h"

namespace backlot {

NAMED_ENUM(ControlAnswer, NotOffered, Accepted, NoDriver, Outranked, NotFinite)

/// Who may work a vehicle's controls. The vehicle owns the driving loop: all others only offer.
struct Authority {
    TaskOwner owner;
    std::uint32_t serial = 0;
    bool hasDriver = false;
    std::array<std::byte, 3> padding{};

    static const RecordType kType;

    /// If they are accepted, they become `inForce`: within their ranges, and with no throttle while braking.
    ControlAnswer offer(const TaskOwner& source, const Controls& offered, Controls& inForce);

    void clear() {
        serial += owner ? 1 : 0;
        owner = {};
    }

    /// The reason for an answer that is a refusal.
    Because refusal(ControlAnswer answer, const TaskOwner& source) const;
};

}  // namespace backlot
