#pragma once

#include "core/formats/osm/proximity.h"

namespace backlot::osm {

/// Lifts roads over those that they cross, and sinks tunnels under them.
void setHeights(Network& network, const Survey& near);

}  // namespace backlot::osm
