#pragma once

#include "core/crowd/crowd_state.h"
#include "core/crowd/flow/flow_field.h"

namespace backlot::crowd {

/// A gathering that grew up to a gate would shut the rest of its crowd out. So where one would, this gives
/// the metres beyond its goal at which its ways should end; the goal still lies inside it.
Vec2f roomBeyondGate(const CrowdState& state, std::int32_t flow, const FlowField& field);

}  // namespace backlot::crowd
