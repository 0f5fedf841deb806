#pragma once

#include "core/base/footprint.h"
#include "core/crowd/flow/flow_fields.h"

// Which flows there are, and when each gets a new key.

namespace backlot::crowd {

/// The flow to a goal for a crowd's radius and rank. A new one starts with the ways of the crowd's present
/// flow where they suit, and else with none, so that units head straight for the goal until its field is due.
std::int32_t flowFor(CrowdState& state, const CrowdGoal& goal, const Crowd& crowd);

/// Gives a flow its first key, with no wait. False if cancelled.
bool planAtOnce(CrowdState& state, std::int32_t flow, FlowFields& fields, const Map& map, Progress& progress);

/// Orders new fields for the flows whose goals, ground or jams have changed. The fields must be fresh.
void reviewFlows(CrowdState& state, Frame frame, const FlowFields& fields, const Map& map,
                 std::span<const Footprint> parked);

/// Ends a frame: keys that are due become the present ones.
void countDownToKeys(CrowdState& state);

/// Whether a flow is looked at in full in this frame. Flows take turns, so that no frame bears them all.
bool isReviewedAt(Frame frame, std::int32_t flow);

}  // namespace backlot::crowd
