#pragma once

#include "core/tasks/task.h"

namespace backlot {

TaskList allTasks();

}  // namespace backlot
