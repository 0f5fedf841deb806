#pragma once

#include "core/peds/walking/street.h"

namespace backlot {

enum class Stride : std::uint8_t {
    Walks,
    WaitsForVehicle,
    Arrived,  ///< At the end of its path, which may be short of its goal.
    Stuck
};

/// Gives the ped a path to follow from now on.
void setOut(Ped& ped, const Footpath& path, Frame now);

/// One frame along the link that it is on, in a straight line.
void crossLink(Ped& ped);

/// Takes one frame's step along the ped's path, round other peds and standing vehicles. While it waits,
/// `ped.doing` says for what.
Stride followPath(Street& street, Ped& ped, double pace, Frame now);

/// Takes one frame's step straight at a point, as far as walls and vehicles allow; true once it is there.
bool stepTowards(Street& street, Ped& ped, Vec2 point, double pace);

/// Turns the ped by as much as it can in a frame.
void turnTowards(Ped& ped, Vec2 direction);

/// Eases a ped on foot out of the others that it overlaps, and pushes it out of vehicles and walls.
void makeRoom(Street& street, const People& people, Ped& ped);

inline constexpr double kStuckAfter = 4;  // s without headway

}  // namespace backlot
