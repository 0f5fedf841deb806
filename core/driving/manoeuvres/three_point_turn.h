#pragma once

#include "core/actors/vehicle.h"
#include "core/tasks/task.h"

namespace backlot {

class DriveContext;

NAMED_ENUM(TurnState, Forward, Reverse)

/// Shunts forwards and backwards at full lock until the vehicle faces a point.
struct ThreePointTurn {
    using State = TurnState;

    Vec2 point{0};
    float side = 0;
    float driven = 0;
    float stalledFor = 0;
    std::uint8_t moves = 0;
    bool backsOff = false;
    bool usesPavement = false;
    std::uint8_t idleMoves = 0;

    static const RecordType kType;
    static const TaskType kTask;

    static Step update(ThreePointTurn& self, DriveContext& ctx);
};

/// Degrees from its heading to a point, as seen from the front axle; positive to the left.
double headingErrorOf(const Vehicle& vehicle, const VehicleType& type, Vec2 point);

/// At full lock it would drive round the point, and never reach it.
bool isInsideTurningCircle(const Vehicle& vehicle, const VehicleType& type, Vec2 point);

}  // namespace backlot
