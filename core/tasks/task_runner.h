#pragma once

#include "core/events/event.h"
#include "core/tasks/task.h"

namespace backlot {

/// Changes one entity's stack, and records each change. A system derives its tasks' context from it.
class TaskRunner {
public:
    TaskRunner(TaskList list, TaskStack& stack, EntityId owner, EventSink& events)
        : list_(list), stack_(stack), owner_(owner), events_(events) {}

    /// Makes a task the root of an empty stack. It starts with `resume`.
    void* prepare(const TaskType& type) { return push(type); }

    /// Starts the root in its first state, with its record as it is.
    void resume(const Because& because);

    /// Ends every task, and keeps the root's record.
    void suspend(const Because& because);

    /// Ends every task, from the leaf up.
    void abort(const Because& because) { unwindTo(0, because); }

    /// Ends the root's children, and puts it back in its first state with its record as it is.
    void restart(const Because& because) {
        suspend(because);
        resume(because);
    }

    /// Updates each task once, parents before children, and returns how the root stands. If that has ended,
    /// childEnded says why.
    Outcome run();

    // For the task that is being updated.

    template <class State>
    State state() const {
        return static_cast<State>(stack_.layers[layer_].state);
    }
    double secondsInState() const { return secondsOf(now() - stack_.layers[layer_].since); }
    Frame now() const { return events_.frame(); }
    const TaskOwner& owner() const { return stack_.owner; }

    /// The running child, for its goal to be rewritten; it is started if need be. A child that its parent
    /// does not ask for in an update is aborted.
    template <class Task>
    Task& child() {
        childWanted_ = true;
        const bool running =
            layer_ + 1 < stack_.depth && list_[stack_.layers[layer_ + 1].task] == &Task::kTask;
        return *static_cast<Task*>(running ? stack_.recordAt(layer_ + 1) : startChild(Task::kTask));
    }

    /// The record of a task anywhere in the stack, or null.
    template <class Task>
    const Task* find() const;

    /// Its place in the task list.
    std::uint8_t taskIndex() const { return stack_.layers[layer_].task; }

    /// How the last child ended, if it has in this state, and no other has started since.
    Outcome childOutcome() const { return stack_.layers[layer_].lastChild; }

    const Because& childEnded() const { return stack_.childEnded; }

    /// Records something other than a change of state.
    void note(EventKind kind, const Because& because) { events_.emit(kind, owner_, because); }

private:
    void* push(const TaskType& type);
    void* startChild(const TaskType& type);
    void pop(const Because& because);
    void unwindTo(std::size_t depth, const Because& because);
    void transition(const Step& step);
    void record(EventKind kind, std::size_t layer, const Because& because);

    TaskList list_;
    TaskStack& stack_;
    EntityId owner_;
    EventSink& events_;
    std::size_t layer_ = 0;
    bool childWanted_ = false;
};

/// A task's record in a stack, if it is running there.
template <class Task>
const Task* findTask(TaskList list, const TaskStack& stack) {
    for (std::size_t layer = 0; layer < stack.depth; ++layer) {
        if (list[stack.layers[layer].task] == &Task::kTask) {
            return static_cast<const Task*>(stack.recordAt(layer));
        }
    }
    return nullptr;
}

template <class Task>
const Task* TaskRunner::find() const {
    return findTask<Task>(list_, stack_);
}

}  // namespace backlot
