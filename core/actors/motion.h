#pragma once

#include "core/actors/handling.h"
#include "core/schema/field.h"

namespace backlot {

/// What a driver does with the wheel and the pedals.
struct Controls {
    float steer = 0;
    float throttle = 0;
    float brake = 0;
    bool handbrake = false;
    bool reverse = false;
    std::uint16_t padding = 0;

    static const RecordType kType;

    bool operator==(const Controls&) const = default;
};

/// The state of the kinematic preview, which moves a vehicle along its route without physics.
struct Preview {
    double distance = 0;
    float speed = 0;
    float steerAngle = 0;
    std::uint32_t updates = 0;
    float lastSlice = 0;

    static const RecordType kType;
};

}  // namespace backlot
