#include "core/peds/people.h"

#include "core/peds/boarding/doors.h"
#include "core/tasks/task_runner.h"

#include <utility>

namespace backlot {

void People::addSlot(PedSlot slot, bool before) const {
    slot.identity.tag = ++fleet.tasks.lastTag;
    const auto rankOf = [](const PedSlot& each) { return std::pair(each.ped, -each.identity.priority); };
    const auto peers = std::ranges::equal_range(state.slots, rankOf(slot), {}, rankOf);
    state.slots.insert(before ? peers.begin() : peers.end(), slot);
}

void People::stopMotion(Ped& ped, const Because& because) const {
    if (ped.tasks < 0) {
        return;
    }
    TaskRunner(tasks, fleet.tasks.stacks[ped.tasks], ped.id, events).abort(because);
    fleet.tasks.giveBack(std::exchange(ped.tasks, -1));
    ped.path = {};
    backOff(state, ped);
}

}  // namespace backlot
