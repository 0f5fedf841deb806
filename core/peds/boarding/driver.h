#pragma once

#include "core/peds/walking/street.h"

// The last stage of the pipeline, which turns all the others: it picks a ped's task, continues it, chains to
// the next, and cleans up.

namespace backlot {

/// Runs one ped's tasks for a frame. Those that it gives to other peds are added to `raised`.
void runTasks(const People& people, Street& street, Ped& ped, std::vector<PedSlot>& raised);

/// Aborts every task of a ped, and leaves nothing of them.
void dropTasks(const People& people, Ped& ped, const Because& because);

}  // namespace backlot
