#include "core/tasks/task_stack.h"

namespace backlot {
namespace {

constexpr Field kLayerFields[] = {
    FIELD(TaskLayer, since, Unit::Frame, "When it entered its state"),
    FIELD(TaskLayer, task, "Its index in the task list"),
    FIELD(TaskLayer, state, "Its state"),
    FIELD(TaskLayer, offset, "Where its record lies in the stack's memory, in words of 8 bytes"),
    FIELD(TaskLayer, lastChild, "How its last child ended"),
};

constexpr Field kOwnerFields[] = {
    FIELD(TaskOwner, tag, "Tells one task from every other in the run; 0 for nobody"),
    FIELD(TaskOwner, tree, "The tree of its slot"),
    FIELD(TaskOwner, priority, "Only a strictly higher one pre-empts"),
    FIELD(TaskOwner, source, "Who asked for the task"),
    PADDING(TaskOwner, padding),
};

constexpr Field kStackFields[] = {
    FIELD(TaskStack, owner, "Its slot"),
    FIELD(TaskStack, below, "The stack of the next lower priority; -1 for none"),
    FIELD(TaskStack, lifecycle, "Whether it runs"),
    PADDING(TaskStack, padding),
    FIELD(TaskStack, childEnded, "Why the last child that finished or failed did so"),
    FIELD(TaskStack, layers, "From the root down"),
    FIELD(TaskStack, depth, "Layers in use"),
    FIELD(TaskStack, used, "Bytes of memory in use"),
    FIELD(TaskStack, memory, "The tasks' own records"),
};

}  // namespace

DESCRIBE_RECORD(TaskOwner, kOwnerFields);
DESCRIBE_RECORD(TaskLayer, kLayerFields);
DESCRIBE_RECORD(TaskStack, kStackFields);

std::int32_t TaskPool::take() {
    if (free.empty()) {
        stacks.emplace_back();
        return static_cast<std::int32_t>(stacks.size()) - 1;
    }
    const std::int32_t index = free.back();
    free.pop_back();
    return index;
}

void TaskPool::giveBack(std::int32_t index) {
    stacks[index] = {};
    free.push_back(index);
}

void TaskPool::listTables(Tables& tables) {
    tables.add("task_stacks", stacks);
    tables.add("free_task_stacks", free);
    tables.add("last_task_tag", lastTag);
}

}  // namespace backlot
