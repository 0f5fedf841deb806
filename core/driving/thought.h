#pragma once

#include "core/actors/vehicle.h"
#include "core/base/frame.h"
#include "core/map/lane.h"

namespace backlot {

/// A far vehicle thinks at least this often.
inline constexpr Frame kFarSlice = 8;

/// What a driver's latest thought left standing until the next. Places are readings of the distance driven.
struct Thought {
    static constexpr double kAnywhere = 1e9;

    double grant = kAnywhere;
    double blockedAt = -kAnywhere;
    double lineAt = 0;
    LaneIndex turn = kNoLane;
    float askWithin = 0;
    float waited = 0;
    Frame at = 0;
    Frame next = 0;
    Frame movedAt = 0;
    LaneIndex asksFor = kNoLane;
    float climb = 0;

    static const RecordType kType;
};

}  // namespace backlot
