#pragma once

#include "core/crowd/group_views.h"
#include "core/events/event.h"

namespace backlot::crowd {

/// Counts what the units of each crowd are doing, sets each crowd's phase, and reports what has changed.
/// The views must be of the same rows.
void takeCensus(CrowdState& state, const GroupViews& views, EventSink& events);

}  // namespace backlot::crowd
