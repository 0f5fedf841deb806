#pragma once

#include "core/formats/roads/network.h"

// What makes a network that was drawn as lines drivable.

namespace backlot::roads {

/// Enlarges each loop that starts and ends on one junction and is too small for a car to drive round.
void openSmallLoops(Network& network);

/// Joins links that meet end to end and are alike.
void joinLinks(Network& network);

/// Lifts and sinks the roads that cross, and narrows and moves apart those on one floor that overlap. Returns
/// a link for each crossing that stays on one level.
std::vector<std::size_t> separateRoads(Network& network);

inline constexpr std::string_view kLevelCrossings = "roads that cross on one level, with no room for a ramp";

}  // namespace backlot::roads
