#pragma once

#include "core/schema/snapshot.h"
#include "core/tasks/task_stack.h"

namespace backlot {

/// One snapshot for each running task of a stack, under the task's own name.
void addTaskSnapshots(const TaskStack& stack, Frame now, std::vector<Snapshot>& snapshots);

}  // namespace backlot
