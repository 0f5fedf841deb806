#pragma once

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/drive_context.h"

namespace backlot {

/// What the avoidance layer makes of what lies ahead.
struct Outlook {
    Vec2 point;
    SpeedCap cap;
    Because swerveFor;
    Because turnFor;  ///< It cannot get to the point by driving forwards.
};

/// Behind the vehicles and objects on its lanes, and those that merge ahead of it.
void followTraffic(Avoidance& self, DriveContext& ctx, Outlook& outlook);

/// Off the lanes: the best direction, and the speed for it.
void steerInTheOpen(Avoidance& self, DriveContext& ctx, Outlook& outlook);

/// Short of peds, units and open doors. The player's ped gets the horn, and then a nudge.
void keepClearOfWalkers(Avoidance& self, DriveContext& ctx, Outlook& outlook);

/// Metres within which something could lower the speed.
inline double sightOf(const DriveContext& ctx) {
    constexpr double kLeast = 15;  // m
    return kLeast + ctx.speed() * (ctx.tuning.headway + 0.5 + ctx.speed() / (2 * ctx.tuning.braking));
}

}  // namespace backlot
