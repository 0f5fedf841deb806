#pragma once

#include "core/driving/surroundings.h"

namespace backlot {

/// Replaces the vehicle's last mission, if it has one.
void beginMission(DrivingState& state, const Mission& mission);

/// Null if the vehicle has none.
const Mission* missionOf(const DrivingState& state, std::uint32_t slot);

/// Drops the missions whose orders have ended, and sets the sirens of all.
void settleMissions(Fleet fleet);

/// For each mission in order: how it stood before anyone thought, and its quarry.
std::vector<Briefing> briefMissions(DrivingState& state, const Senses& senses);

}  // namespace backlot
