#include "core/tasks/task_slots.h"

#include <utility>

namespace backlot {

bool TaskSlots::refuses(TaskSource source, int priority) const {
    const TaskOwner newcomer{.priority = static_cast<std::uint8_t>(priority), .source = source};
    for (std::int32_t index = first_; index >= 0; index = pool_.stacks[index].below) {
        if (arbitrate(pool_.stacks[index].owner, newcomer) == Ruling::Refused) {
            events_.emit(EventKind::Refusal, entity_, {Why::SlotTaken, {}, 1.0 * priority});
            return true;
        }
    }
    return false;
}

void* TaskSlots::submit(const TaskType& type, TaskOwner owner, const Because& because) {
    if (refuses(owner.source, owner.priority)) {
        return nullptr;
    }
    cancel([&](const TaskStack& held) { return arbitrate(held.owner, owner) == Ruling::Replaces; }, because);
    makeWayFor(owner);

    const std::int32_t taken = pool_.take();
    std::int32_t* link = &first_;
    while (*link >= 0 && arbitrate(pool_.stacks[*link].owner, owner) == Ruling::Waits) {
        link = &pool_.stacks[*link].below;
    }
    owner.tag = ++pool_.lastTag;
    pool_.stacks[taken].owner = owner;
    pool_.stacks[taken].below = std::exchange(*link, taken);
    void* record = runnerOf(taken).prepare(type);
    if (first_ == taken) {
        runnerOf(taken).resume(because);
    } else {
        events_.emit(EventKind::Notice, entity_,
                     {Why::WaitsInSlot, {}, 1.0 * owner.priority, 1.0 * pool_.stacks[first_].owner.priority});
        runNext();
    }
    return record;
}

void TaskSlots::makeWayFor(const TaskOwner& owner) {
    if (first_ < 0) {
        return;
    }
    const TaskStack& held = pool_.stacks[first_];
    if (held.lifecycle != Lifecycle::Running || arbitrate(held.owner, owner) != Ruling::PreEmpts) {
        return;
    }
    if (held.owner.source == TaskSource::Event) {
        remove(first_, {Why::AbortedForHigher, {}, 1.0 * owner.priority, 1.0 * held.owner.priority});
    } else {
        runnerOf(first_).suspend({Why::PreEmpted, {}, 1.0 * owner.priority, 1.0 * held.owner.priority});
    }
}

void TaskSlots::cancel(const std::function<bool(const TaskStack&)>& doomed, const Because& because) {
    for (std::int32_t* link = &first_; *link >= 0;) {
        if (doomed(pool_.stacks[*link])) {
            remove(*link, because);
        } else {
            link = &pool_.stacks[*link].below;
        }
    }
}

void TaskSlots::remove(std::int32_t& link, const Because& because) {
    if (pool_.stacks[link].lifecycle == Lifecycle::Running) {
        runnerOf(link).abort(because);
    }
    pool_.giveBack(std::exchange(link, pool_.stacks[link].below));
}

void TaskSlots::runNext() {
    if (first_ >= 0 && pool_.stacks[first_].depth == 0) {
        remove(first_, {});
    }
    if (first_ >= 0 && pool_.stacks[first_].lifecycle != Lifecycle::Running) {
        runnerOf(first_).resume(Why::Resumed);
    }
}

void TaskSlots::restart(const Because& because) {
    if (first_ >= 0) {
        runnerOf(first_).restart(because);
    }
}

}  // namespace backlot
