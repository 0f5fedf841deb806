#include "core/peds/boarding/intent_bridge.h"

#include "core/peds/boarding/reservations.h"

namespace backlot {
namespace {

Because wishOf(const PedSlot& slot) {
    if (slot.identity.task == PedTask::Exit) {
        return {Why::WantsOut, slot.identity.vehicle};
    }
    return slot.seat == kNoSeat ? Because(Why::WantsAnotherSeat, slot.identity.vehicle)
                                : Because(Why::WantsSeat, slot.identity.vehicle).withSeat(slot.seat);
}

void displace(const People& people, Ped& ped, const PedSlot& newcomer) {
    const Because because(Why::Displaced, {}, newcomer.identity.priority, ped.intent.source.priority);
    setIntentState(people, ped, IntentState::Aborted, because);
    if (PedSlot* old = people.state.slotTagged(ped.id, ped.intent.source.tag)) {
        old->lifecycle = Lifecycle::Aborted;
        old->cause = because;
    }
}

}  // namespace

BridgeResult judgeBridge(const Ped* ped, const PedSlot& slot, const Cabin* cabin) {
    if (!ped) {
        return {.status = BridgeStatus::InvalidPed};
    }
    const BoardingIntent& intent = ped->intent;
    BridgeResult result{.serial = intent.serial, .metRival = intent.inFlight() && !intent.pairsWith(slot)};
    result.rivalPriority = result.metRival ? intent.source.priority : 0;
    if (slot.hasEnded()) {
        result.status = BridgeStatus::SlotNotOpen;
    } else if (!slot.identity.isVehicleTask()) {
        result.status = BridgeStatus::NotAVehicleTask;
    } else if (!cabin) {
        result.status = BridgeStatus::StaleVehicle;
    } else if (result.metRival && !intent.source.hasSameOwner(slot.identity) &&
               result.rivalPriority >= slot.identity.priority) {
        result.status = BridgeStatus::Outranked;
    } else {
        result.status =
            intent.inFlight() && !result.metRival ? BridgeStatus::Reused : BridgeStatus::Requested;
    }
    return result;
}

BridgeResult bridgeIntent(const People& people, Ped& ped, const PedSlot& slot) {
    BridgeResult result = judgeBridge(&ped, slot, people.state.cabinOf(slot.identity.vehicle));
    if (result.status != BridgeStatus::Requested) {
        return result;
    }
    if (result.metRival) {
        displace(people, ped, slot);
        result.displaced = true;
    }
    releaseAll(people, ped);
    ped.intent = {.source = slot.identity,
                  .serial = ped.intent.serial + 1,
                  .kind = slot.identity.task == PedTask::Exit ? IntentKind::Exit : IntentKind::Enter,
                  .seat = slot.seat};
    setIntentState(people, ped, IntentState::Requested, wishOf(slot));
    result.serial = ped.intent.serial;
    return result;
}

Because refusalOf(const BridgeResult& result, const TaskIdentity& task) {
    switch (result.status) {
    case BridgeStatus::InvalidPed:
        return Why::ActorAbsent;
    case BridgeStatus::SlotNotOpen:
        return Why::NoOpenTask;
    case BridgeStatus::NotAVehicleTask:
        return Why::NotAVehicleTask;
    case BridgeStatus::StaleVehicle:
        return task.vehicle ? Because(Why::VehicleAbsent, task.vehicle) : Why::NotInside;
    case BridgeStatus::Outranked:
        return {Why::IntentOutranked, {}, 1.0 * task.priority, 1.0 * result.rivalPriority};
    default:
        return {};
    }
}

void setIntentState(const People& people, Ped& ped, IntentState state, const Because& because) {
    BoardingIntent& intent = ped.intent;
    intent.state = state;
    intent.because = because;
    intent.since = people.now();
    ++intent.revision;
    ped.doing = because;
    Event& event = people.events.emit(EventKind::Intent, ped.id, because);
    event.state = static_cast<std::uint8_t>(state);
    event.serial = intent.serial;
}

}  // namespace backlot
