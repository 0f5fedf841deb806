#pragma once

#include "core/map/lane.h"
#include "core/schema/field.h"

namespace backlot {

/// Why a vehicle drives beside the line of its lane.
NAMED_ENUM(Sidestep, None,
           Edge,    // It keeps to one side within it.
           Change,  // It is coming over from the next lane.
           Pass,    // It pulls out, and overtakes.
           Return)  // It pulls back in.

/// A smooth move from one distance beside a lane's line to another, and the road that is reserved for it.
/// Places are readings of the distance driven.
struct Shift {
    double start = 0;
    double end = 0;
    double landing = 0;
    float length = 1;
    float clear = 0;
    float from = 0;
    float to = 0;
    float topSpeed = 0;
    LaneIndex beside = kNoLane;

    static const RecordType kType;

    /// Seconds that a move of so many metres takes at the least, to stay under 2.1 m/s² sideways.
    static float quickestFor(float lateral) { return 1.7F * std::sqrt(std::max(std::abs(lateral), 0.5F)); }

    float bendSpeed() const { return length / quickestFor(to - from); }

    float lateralAt(double reading) const {
        const float share = std::clamp(static_cast<float>(reading - start) / length, 0.0F, 1.0F);
        return from + (to - from) * square(share) * (3 - 2 * share);
    }

    /// It misses whatever has its tail beyond here, in the lane that it leaves.
    double clearAt() const { return start + clear; }
};

}  // namespace backlot
