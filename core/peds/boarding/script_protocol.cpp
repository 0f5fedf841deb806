#include "core/peds/boarding/script_protocol.h"

#include "core/peds/boarding/intent_bridge.h"

namespace backlot {
namespace {

struct Verb {
    ScriptAnswer success;
    IntentState state;
    Lifecycle lifecycle;
};

Verb verbOf(Ending ending) {
    switch (ending) {
    case Ending::Cancel:
        return {{ScriptStatus::Cancelled, Why::OrderCancelled}, IntentState::Aborted, Lifecycle::Aborted};
    case Ending::Complete:
        return {
            {ScriptStatus::Completed, Why::ScriptCompleted}, IntentState::Completed, Lifecycle::Completed};
    default:
        return {{ScriptStatus::Rejected, Why::ScriptRejected}, IntentState::Rejected, Lifecycle::Aborted};
    }
}

ScriptAnswer judgeEnding(const Ped& ped, const PedSlot& slot, Ending ending) {
    const Verb verb = verbOf(ending);
    const bool paired = ped.intent.pairsWith(slot);
    if (ending == Ending::Cancel && paired && ped.intent.state == IntentState::Completed) {
        return {ScriptStatus::IntentNotCancelable, Why::IntentNotCancelable};
    }
    if (slot.hasEnded()) {
        return slot.lifecycle == verb.lifecycle
                   ? ScriptAnswer{ScriptStatus::AlreadyFinal, Why::AlreadyFinal}
                   : ScriptAnswer{ScriptStatus::DisallowedTaskLifecycle, Why::EndedOtherwise};
    }
    if (ending == Ending::Cancel) {
        return verb.success;
    }
    if (!slot.identity.isVehicleTask()) {
        return {ScriptStatus::NotAVehicleCommand, Why::NotAVehicleTask};
    }
    if (!paired) {
        return ped.intent.inFlight()
                   ? ScriptAnswer{ScriptStatus::IntentSourceMismatch, Why::IntentOfOtherTask}
                   : ScriptAnswer{ScriptStatus::NoIntent, Why::NoIntent};
    }
    if (ending == Ending::Complete && ped.intent.state == IntentState::Accepted) {
        return {ScriptStatus::IntentNotFinishable, Why::IntentNotFinishable};
    }
    return verb.success;
}

ScriptAnswer endTask(const People& people, Ped& ped, PedSlot& slot, Ending ending) {
    const ScriptAnswer answer = judgeEnding(ped, slot, ending);
    if (!answer.isRefusal()) {
        if (ped.intent.pairsWith(slot)) {
            setIntentState(people, ped, verbOf(ending).state, answer.because);
        }
        slot.lifecycle = verbOf(ending).lifecycle;
        slot.cause = answer.because;
    }
    return answer;
}

}  // namespace

ScriptAnswer requestTask(const People& people, const PedSlot& order) {
    if (!people.state.find(order.ped)) {
        return {ScriptStatus::InvalidPed, Why::ActorAbsent};
    }
    if (!order.identity.isScript || !order.identity.isVehicleTask()) {
        return {ScriptStatus::NotAVehicleCommand, Why::NotAVehicleTask};
    }
    // What it leaves, or changes seats in, is known only when its turn comes, unless that is now.
    const Ped& ped = *people.state.find(order.ped);
    const bool isNext = people.state.slotsOf(order.ped).empty() && ped.isSeated();
    const EntityId id = order.identity.task == PedTask::Enter ? order.identity.vehicle
                                                              : (isNext ? ped.posture.vehicle : EntityId());
    if (id || order.identity.task == PedTask::Enter) {
        if (id.kind() != EntityKind::Vehicle) {
            return {ScriptStatus::InvalidVehicle, Why::NotAVehicle};
        }
        const auto vehicle = std::ranges::find(people.fleet.vehicles, id, &Vehicle::id);
        if (vehicle == people.fleet.vehicles.end()) {
            return {ScriptStatus::InvalidVehicle, {Why::VehicleAbsent, id}};
        }
        if (const int seats = people.types[vehicle->type].layout.seatCount(); order.seat >= seats) {
            return {ScriptStatus::InvalidSeat,
                    Because(Why::NoSuchSeat, id, 0, seats - 1).withSeat(order.seat)};
        }
    }
    people.addSlot(order);
    return {ScriptStatus::Requested, order.cause};
}

ScriptAnswer endTasks(const People& people, EntityId id, Ending ending, EntityId vehicle) {
    Ped* ped = people.state.find(id);
    if (!ped) {
        return {ScriptStatus::InvalidPed, Why::ActorAbsent};
    }
    const std::span<PedSlot> slots = people.state.slotsOf(id);
    ScriptAnswer answer;
    for (PedSlot& slot : slots) {
        if (!slot.identity.isScript || (vehicle && slot.identity.vehicle != vehicle)) {
            continue;
        }
        const ScriptAnswer own = endTask(people, *ped, slot, ending);
        answer = answer.status == ScriptStatus::None || !own.isRefusal() ? own : answer;
        if (ending != Ending::Cancel) {
            break;
        }
    }
    if (answer.status != ScriptStatus::None) {
        return answer;
    }
    if (slots.empty()) {
        return {ScriptStatus::NoOpenTask, Why::NoOpenTask};
    }
    return std::ranges::any_of(slots, [](const PedSlot& slot) { return slot.identity.isScript; })
               ? ScriptAnswer{ScriptStatus::TaskSourceMismatch, {Why::OrderForOtherVehicle, vehicle}}
               : ScriptAnswer{ScriptStatus::OwnedByEvent, Why::OwnedByEvent};
}

}  // namespace backlot
