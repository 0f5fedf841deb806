#pragma once

#include "core/formats/roads/lane_net.h"
#include "core/formats/sumo/net.h"

// The stages that turn edges into roads, in the order in which they run.

namespace backlot::sumo {

/// Makes a carriageway of each edge, or of two that run side by side in opposite directions, and a meeting of
/// each junction. Returns the end by which each edge arrives.
std::vector<roads::End> addCarriageways(const Net& net, roads::LaneNet& lanes, Omissions& omissions);

/// Adds the passages, and tells dead ends from the map's edges.
void addConnections(const Net& net, std::span<const roads::End> arrivals, roads::LaneNet& lanes,
                    Omissions& omissions);

/// Adds signals and right of way.
void addControls(const Net& net, std::span<const roads::End> arrivals, roads::LaneNet& lanes,
                 Omissions& omissions);

}  // namespace backlot::sumo
