#pragma once

#include "core/tasks/task.h"

namespace backlot {

class DriveContext;

NAMED_ENUM(ControlState, Rolling, Holding)
NAMED_ENUM(ThrottleCut, None, Smoothing, Steering, Slope, Traction, Slip)

/// The lowest driving layer: a point and a speed in, controls out. It knows nothing of roads.
struct ControlWriter {
    using State = ControlState;

    Vec2 point{0};
    float speed = 0;
    float acceleration = 0;
    float revs = 0;
    ThrottleCut cut = ThrottleCut::None;
    bool reverses = false;
    bool turnsWheel = false;
    std::byte padding{};

    static const RecordType kType;
    static const TaskType kTask;

    static Step update(ControlWriter& self, DriveContext& ctx);
};

}  // namespace backlot
