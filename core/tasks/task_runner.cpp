#include "core/tasks/task_runner.h"

#include <cassert>

namespace backlot {

Outcome TaskRunner::run() {
    for (layer_ = 0; layer_ < stack_.depth; ++layer_) {
        childWanted_ = false;
        const Step step = list_[stack_.layers[layer_].task]->update(stack_.recordAt(layer_), *this);
        if (step.outcome != Outcome::Running) {
            unwindTo(layer_ + 1, Why::ParentEnded);
            pop(step.because);
            stack_.childEnded = step.because;
            if (layer_ == 0) {
                return step.outcome;
            }
            stack_.layers[layer_ - 1].lastChild = step.outcome;
            break;
        }
        if (!step.stays()) {
            transition(step);
        }
        if (!childWanted_) {
            unwindTo(layer_ + 1, Why::ParentMovedOn);
        }
    }
    return Outcome::Running;
}

void TaskRunner::suspend(const Because& because) {
    unwindTo(1, because);
    record(EventKind::TaskEnded, 0, because);
    stack_.lifecycle = Lifecycle::Suspended;
}

void TaskRunner::resume(const Because& because) {
    stack_.lifecycle = Lifecycle::Running;
    stack_.layers[0] = {.since = now(), .task = stack_.layers[0].task};
    record(EventKind::TaskStarted, 0, because);
}

void* TaskRunner::push(const TaskType& type) {
    const auto listed = std::ranges::find(list_, &type);
    const std::size_t size = (type.record->size + 7) / 8 * 8;
    assert(listed != list_.end() && "add the task to the task list");
    assert(stack_.depth < TaskStack::kMostLayers && stack_.used + size <= stack_.memory.size());

    const std::size_t layer = stack_.depth++;
    stack_.layers[layer] = {.since = now(),
                            .task = static_cast<std::uint8_t>(listed - list_.begin()),
                            .offset = static_cast<std::uint8_t>(stack_.used / TaskStack::kWord)};
    stack_.used += static_cast<std::uint32_t>(size);
    type.construct(stack_.recordAt(layer));
    return stack_.recordAt(layer);
}

void* TaskRunner::startChild(const TaskType& type) {
    unwindTo(layer_ + 1, Why::ParentMovedOn);
    stack_.layers[layer_].lastChild = Outcome::Running;
    void* child = push(type);
    record(EventKind::TaskStarted, layer_ + 1, Why::ParentAsked);
    return child;
}

void TaskRunner::pop(const Because& because) {
    const std::size_t layer = stack_.depth - 1;
    record(EventKind::TaskEnded, layer, because);
    // Cleared, so that equal stacks have equal bytes whatever ran in them before.
    const std::size_t offset = stack_.layers[layer].offset * TaskStack::kWord;
    std::ranges::fill(std::span(stack_.memory).subspan(offset, stack_.used - offset), std::byte{0});
    stack_.used = static_cast<std::uint32_t>(offset);
    stack_.layers[layer] = {};
    --stack_.depth;
}

void TaskRunner::unwindTo(std::size_t depth, const Because& because) {
    while (stack_.depth > depth) {
        pop(because);
    }
}

void TaskRunner::transition(const Step& step) {
    TaskLayer& layer = stack_.layers[layer_];
    assert(std::ranges::any_of(list_[layer.task]->transitions,
                               [&](Transition t) { return t.from == layer.state && t.to == step.next; }) &&
           "declare the transition");
    layer.state = step.next;
    layer.since = now();
    layer.lastChild = Outcome::Running;
    record(EventKind::Transition, layer_, step.because);
}

void TaskRunner::record(EventKind kind, std::size_t layer, const Because& because) {
    Event& event = events_.emit(kind, owner_, because);
    event.layer = static_cast<std::uint8_t>(layer);
    event.task = stack_.layers[layer].task;
    event.state = stack_.layers[layer].state;
}

}  // namespace backlot
