#pragma once

#include "core/peds/ped_context.h"

namespace backlot {

/// Gives an occupant the tasks of leaving and of backing away, unless its own intent outranks them.
void forceOut(PedContext& ctx, const Ped& occupant);

}  // namespace backlot
