#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// Metres of lane that a vehicle of that length takes in a queue.
float queueLength(double length, SizeClass size, const DrivingTuning& tuning);
inline float queueLength(const VehicleType& type, const DrivingTuning& tuning) {
    return queueLength(type.overallLength(), type.size, tuning);
}

/// Metres that will be free from the start of a lane once those on it have closed up to the next stop line.
/// Those who may cross that line take none. It stops counting at `enough`.
float roomOn(const Surroundings& around, LaneIndex lane, float enough);

/// The end of the queue that fills a lane; null if it is empty.
const Occupant* lastBeyond(const Surroundings& around, LaneIndex lane);

/// Another turn from the same lane whose exit has room, if there is one.
LaneIndex turnWithRoom(const Surroundings& around, const VehicleType& type, LaneIndex full);

}  // namespace backlot
