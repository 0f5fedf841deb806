#pragma once

#include "core/formats/roads/proximity.h"

namespace backlot::roads {

/// Lifts roads over those that they cross, and sinks tunnels under them.
void setHeights(Network& network, const Survey& near);

}  // namespace backlot::roads
