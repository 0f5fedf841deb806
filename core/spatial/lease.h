#pragma once

#include "core/base/frame.h"
#include "core/map/lane.h"
#include "core/schema/field.h"

namespace backlot {

/// One vehicle's right to drive one turn. No two vehicles hold turns whose sweeps could still meet,
/// unless those zip.
struct Lease {
    EntityId owner;
    double lineAt = 0;
    std::uint32_t slot = 0;
    LaneIndex turn = kNoLane;
    Frame since = 0;
    std::array<std::byte, 4> padding{};

    static const RecordType kType;
};

}  // namespace backlot
