#pragma once

#include "core/base/frame.h"
#include "core/physics/body.h"

namespace backlot {

inline constexpr auto kFrame = static_cast<float>(kFrameSeconds);  // s

/// A vehicle with its trailer, if it has one.
struct Rig {
    Body* lead = nullptr;
    Body* trailer = nullptr;
    bool resting = false;
};

/// Vehicles that may touch each other within a frame, and the boxes that they may touch.
struct Group {
    std::vector<Rig> rigs;
    std::vector<const KinematicBox*> boxes;
    float closingSpeed = 0;  ///< m/s; the most of any pair
};

/// Parts the bodies into groups, and leaves out those in which all rest and no box is near. A trailer is a
/// vehicle of its own if its tractor is absent, is towed itself, or already has one.
std::vector<Group> movingGroups(std::span<Body> bodies, std::span<const KinematicBox> boxes);

}  // namespace backlot
