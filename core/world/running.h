#pragma once

#include "core/tasks/task_runner.h"
#include "core/world/task_list.h"
#include "core/world/world.h"

namespace backlot {

/// Null unless the vehicle's stack holds such a task.
template <class Task>
const Task* running(const World& world, const Vehicle& vehicle) {
    return vehicle.tasks >= 0 ? findTask<Task>(allTasks(), world.tasks.stacks[vehicle.tasks]) : nullptr;
}

}  // namespace backlot
