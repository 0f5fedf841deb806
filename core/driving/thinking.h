#pragma once

#include "core/driving/drive_context.h"

namespace backlot {

/// What is left for the system to do with a vehicle that has thought.
enum class Afterthought : std::uint8_t { Nothing, NextTask, Remove };

/// Runs one vehicle's tasks, and judges the controls that they or a person offer.
Afterthought think(const Surroundings& around, Fleet fleet, std::uint32_t slot, EventSink& events,
                   std::vector<SidestepPlan>& plans);

/// Takes the controls from their owner, and brakes.
void dropControls(Fleet fleet, std::uint32_t slot);

/// What its latest thought still asks of a junction.
std::optional<JunctionRequest> requestOf(const RoadRules& rules, Fleet fleet, std::uint32_t slot);

}  // namespace backlot
