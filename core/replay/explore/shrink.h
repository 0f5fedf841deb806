#pragma once

#include "core/base/progress.h"
#include "core/replay/explore/trial.h"

namespace backlot::explore {

/// Takes out of a scene all that it can while a run still goes wrong in the same way, and updates the
/// finding. With `endsInFault`, its last order is an injected fault, which may move to another frame.
Scene shrink(Scene scene, Finding& finding, bool endsInFault, Progress& progress);

}  // namespace backlot::explore
