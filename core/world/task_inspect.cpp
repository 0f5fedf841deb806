#include "core/world/task_inspect.h"

#include "core/world/inspect.h"
#include "core/world/task_list.h"

namespace backlot {

void addTaskSnapshots(const TaskStack& stack, Frame now, std::vector<Snapshot>& snapshots) {
    for (std::size_t index = 0; index < stack.depth; ++index) {
        const TaskLayer& layer = stack.layers[index];
        Snapshot& own = snapshots.emplace_back(Snapshot{taskKey(layer.task)});
        own.add("state", Keyword{stateKey(layer.task, layer.state)}, "The task's state");
        own.add("in_state_for", secondsOf(now - layer.since), Unit::Seconds,
                "Time since it entered that state");
        own.add("source", Keyword{keyOf(index == 0 ? stack.owner.source : TaskSource::Parent)},
                "Who asked for it");
        own.addFields(*allTasks()[layer.task]->record, stack.recordAt(index));
    }
}

}  // namespace backlot
