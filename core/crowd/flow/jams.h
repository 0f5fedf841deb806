#pragma once

#include "core/crowd/crowd_state.h"
#include "core/crowd/flow/flow_field.h"

namespace backlot::crowd {

/// Those of one flow, from a list that is sorted by flow.
std::span<const FlowJam> jamsOf(const std::vector<FlowJam>& all, std::int32_t flow);
void replaceJams(std::vector<FlowJam>& all, std::int32_t flow, std::span<const FlowJam> jams);

/// The next jams of a flow, from its present ones and where units are now. Those that stand, crawl or come
/// the other way count; those that keep pace do not. `field` is the flow's own.
std::vector<FlowJam> measureJams(const CrowdState& state, std::int32_t flow, const FlowField& field);

}  // namespace backlot::crowd
