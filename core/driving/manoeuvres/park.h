#pragma once

#include "core/driving/manoeuvres/course.h"
#include "core/tasks/task.h"

namespace backlot {

NAMED_ENUM(ParkState, Start, Navigate, Stop, ForwardIn, ReverseIn, BackOut, PullForward, WaitForSpace, Parked,
           Failed)

/// Brings the vehicle onto a space, parallel or in a bay. It stops after each leg, and there checks where it
/// is: it has finished, or takes the next leg of its course, or plans another.
struct Park {
    using State = ParkState;

    Vec3 space{0};
    Course course;
    float heading = 0;
    float speed = 0;
    std::uint8_t plans = 0;
    std::uint8_t approaches = 0;
    std::array<std::byte, 6> padding{};

    static const RecordType kType;
    static const TaskType kTask;
};

}  // namespace backlot
