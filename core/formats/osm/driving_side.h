#pragma once

#include "core/formats/osm/runs.h"
#include "core/formats/roads/network.h"

namespace backlot::osm {

/// The side that the `driving_side` tags name; the right if there are none.
DrivingSide taggedSide(const Extract& extract, const std::vector<Run>& runs);

/// Most extracts have no such tag, so this warns if the roundabouts are those of left-hand traffic.
void countClockwiseRings(const roads::Network& network, Omissions& omissions);

}  // namespace backlot::osm
