#pragma once

#include "core/tasks/task_runner.h"

namespace backlot {

NAMED_ENUM(Ruling, PreEmpts, Replaces, Waits, Refused)

/// What becomes of a task that comes to a tree in which another holds a slot.
constexpr Ruling arbitrate(const TaskOwner& holder, const TaskOwner& newcomer) {
    if (newcomer.priority != holder.priority) {
        return newcomer.priority > holder.priority ? Ruling::PreEmpts : Ruling::Waits;
    }
    const bool alike = (holder.source == TaskSource::Event) == (newcomer.source == TaskSource::Event);
    return alike ? Ruling::Replaces : Ruling::Refused;
}

/// One entity's tasks in one tree: a list of stacks by falling priority, of which the first runs.
/// A pre-empted task resumes from its first state, unless it answered an event, which is stale by then.
class TaskSlots {
public:
    /// `first` is the entity's index into the pool, or -1.
    TaskSlots(TaskList list, TaskPool& pool, std::int32_t& first, EntityId entity, EventSink& events)
        : list_(list), pool_(pool), first_(first), entity_(entity), events_(events) {}

    /// Whether such a task would be refused. If so, that is recorded.
    bool refuses(TaskSource source, int priority) const;

    /// The new task's record, for its goal to be written; null if it is refused.
    template <class Task>
    Task* submit(TaskSource source, int priority, const Because& because) {
        return static_cast<Task*>(submit(
            Task::kTask, {.priority = static_cast<std::uint8_t>(priority), .source = source}, because));
    }

    /// Aborts each task that `doomed` picks. The next one starts only at `runNext`.
    void cancel(const std::function<bool(const TaskStack&)>& doomed, const Because& because);

    /// Frees the first slot if its task has ended, and starts the highest that is left.
    void runNext();

    /// Puts the running task back in its first state.
    void restart(const Because& because);

private:
    void* submit(const TaskType& type, TaskOwner owner, const Because& because);
    void makeWayFor(const TaskOwner& owner);
    void remove(std::int32_t& link, const Because& because);
    TaskRunner runnerOf(std::int32_t index) { return {list_, pool_.stacks[index], entity_, events_}; }

    TaskList list_;
    TaskPool& pool_;
    std::int32_t& first_;
    EntityId entity_;
    EventSink& events_;
};

template <class Task>
bool hasRoot(TaskList list, const TaskStack& stack) {
    return stack.depth > 0 && list[stack.layers[0].task] == &Task::kTask;
}

/// The slot whose root is such a task, whether it runs or not.
template <class Task>
const TaskStack* findSlot(TaskList list, const TaskPool& pool, std::int32_t first) {
    for (std::int32_t index = first; index >= 0; index = pool.stacks[index].below) {
        if (hasRoot<Task>(list, pool.stacks[index])) {
            return &pool.stacks[index];
        }
    }
    return nullptr;
}

}  // namespace backlot
