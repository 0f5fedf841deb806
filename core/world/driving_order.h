#pragma once

#include "core/driving/control/by_hand.h"
#include "core/driving/drive_context.h"
#include "core/driving/manoeuvres/timed_action.h"
#include "core/peds/occupants.h"
#include "core/world/ped_orders.h"
#include "core/world/task_list.h"

namespace backlot {

inline bool isByHand(const TaskStack& stack) {
    return hasRoot<ByHand>(allTasks(), stack);
}

/// A driving order replaces the last whatever its priority, which ranks it only against events and a
/// person. A timed action only interrupts it.
struct DrivingOrder {
    const Assets& assets;
    World& world;
    std::uint32_t slot;
    const Command& command;
    EventSink& events;

    /// Returns the tag of the task's slot, unless it is refused.
    template <class Task>
    std::optional<std::uint32_t> give(const Task& goal, const Because& because) const {
        constexpr bool kTimed = std::is_same_v<Task, TimedAction>;
        const int priority = command.priority.value_or(
            std::is_same_v<Task, ByHand> ? kWheelPriority : (kTimed ? kTimedActionPriority : 0));
        TaskSlots slots = slotsOf(allTasks(), world.fleet(), slot, events);
        if (slots.refuses(TaskSource::Script, priority)) {
            return std::nullopt;
        }
        events.emit(EventKind::Order, world.vehicles[slot].id, because);
        slots.cancel(
            [](const TaskStack& held) {
                return held.owner.source != TaskSource::Event &&
                       isByHand(held) == std::is_same_v<Task, ByHand> &&
                       (!kTimed || hasRoot<TimedAction>(allTasks(), held));
            },
            because);
        *slots.submit<Task>(TaskSource::Script, priority, because) = goal;
        const std::uint32_t tag = world.tasks.lastTag;
        provideDriver(peopleOf(assets, world, events), slot);
        world.driving.thoughts[slot].next = 0;
        world.driving.cabs[slot].gaveUp = {};
        world.vehicles[slot].presence = Presence::Traffic;
        return tag;
    }
};

}  // namespace backlot
