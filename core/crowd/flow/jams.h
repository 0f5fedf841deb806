#pragma once

#include "core/base/footprint.h"
#include "core/crowd/crowd_state.h"
#include "core/crowd/flow/flow_field.h"
#include "core/crowd/flow/goal_shape.h"

// What the units themselves add to the cost of a flow's ways.

namespace backlot::crowd {

/// The next jams of a flow, from its present ones and where units are now. Those that stand, crawl or come
/// the other way count; those that keep pace or will make way do not. `field` is the flow's own.
std::vector<FlowJam> measureJams(const CrowdState& state, std::int32_t flow, const FlowField& field,
                                 std::span<const FlowJam> present, std::span<const Footprint> parked);

/// Prices each part of the wall of a building by how many units bear on it.
FlowSectors measureSectors(const CrowdState& state, std::int32_t flow, const GoalShape& goal);

}  // namespace backlot::crowd
