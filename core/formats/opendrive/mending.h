#pragma once

#include "core/formats/roads/lane_net.h"

namespace backlot::xodr {

/// Changes what files often hold and no car could drive: turns on the spot at dead ends, and phases in which
/// streams cross. The carriageways must have their lines.
void mendForDriving(roads::LaneNet& net, Omissions& omissions);

}  // namespace backlot::xodr
