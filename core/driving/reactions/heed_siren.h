#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

NAMED_ENUM(HeedSirenState, Wait)

/// Pulls over to the kerb and stops until a siren has passed.
struct HeedSiren {
    using State = HeedSirenState;

    Because cause;
    std::uint32_t sirenSlot = 0;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

/// Raises the task in each driver that the vehicle in `slot` is coming towards, or is catching up with.
void soundSiren(const RoadRules& rules, Fleet fleet, std::uint32_t slot, EventSink& events);

}  // namespace backlot
