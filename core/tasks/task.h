#pragma once

#include "core/events/reason.h"
#include "core/tasks/task_stack.h"

// A task is a small trivially copyable struct, in a file of its own, with:
//   NAMED_ENUM for its State, whose first value it starts in;
//   static const RecordType kType and static const TaskType kTask;
//   one function `Step update(Task&, Context&)`.

namespace backlot {

class TaskRunner;

/// What an update decided. Every step but `stay` has a reason, so the timeline is complete by construction.
struct Step {
    Because because;
    Outcome outcome = Outcome::Running;
    std::uint8_t next = 0;

    bool stays() const { return because.reason == Why::None; }
};

inline Step stay() {
    return {};
}

template <class State>
Step go(State next, const Because& because) {
    return {because, Outcome::Running, static_cast<std::uint8_t>(next)};
}

inline Step done(const Because& because) {
    return {because, Outcome::Done};
}

inline Step fail(const Because& because) {
    return {because, Outcome::Failed};
}

struct Transition {
    template <class State>
    constexpr Transition(State before, State after)
        : from(static_cast<std::uint8_t>(before)), to(static_cast<std::uint8_t>(after)) {}

    std::uint8_t from;
    std::uint8_t to;
};

struct TaskType {
    const RecordType* record;
    const std::vector<std::string>& (*stateKeys)();
    std::span<const Transition> transitions;  ///< The runner allows no others.
    void (*construct)(void* memory);
    Step (*update)(void* self, TaskRunner& context);
};

/// The descriptor of a task whose update takes a `Context`, which derives from TaskRunner.
template <class Task, class Context, Step (*Update)(Task&, Context&)>
constexpr TaskType describeTask(std::span<const Transition> transitions) {
    static_assert(alignof(Task) <= 8);
    return {&Task::kType, &keysOf<typename Task::State>, transitions,
            [](void* memory) { new (memory) Task{}; },
            [](void* self, TaskRunner& context) {
                return Update(*static_cast<Task*>(self), static_cast<Context&>(context));
            }};
}

/// Every task that a world can run. Stacks and events hold indices into it.
using TaskList = std::span<const TaskType* const>;

}  // namespace backlot
