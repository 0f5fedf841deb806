#pragma once

#include "core/driving/route/go_to.h"

namespace backlot {

/// GoTo for a craft that flies or dives: straight for its target, at the target's height. One that flies
/// climbs over buildings.
Step fly(const GoTo& self, DriveContext& ctx);

}  // namespace backlot
