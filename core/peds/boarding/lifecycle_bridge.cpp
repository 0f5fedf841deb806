#include "core/peds/boarding/lifecycle_bridge.h"

namespace backlot {
namespace {

LifecycleStatus statusFor(const BoardingIntent& intent, const PedSlot* source, const ResolverResult& result) {
    if (intent.state == IntentState::None) {
        return LifecycleStatus::NoCurrentIntent;
    }
    if (result.serial != intent.serial) {
        return LifecycleStatus::RequestSerialMismatch;
    }
    if (result.revision != intent.revision) {
        return LifecycleStatus::StaleResolverResult;
    }
    if (!source) {
        return LifecycleStatus::SourceTaskNotFound;
    }
    if (!intent.pairsWith(*source)) {
        return LifecycleStatus::SourceTaskMismatch;
    }
    if (source->hasEnded()) {
        return LifecycleStatus::TaskAlreadyTerminal;
    }
    return result.resolution == Resolution::Refused ? LifecycleStatus::AbortedTask
                                                    : LifecycleStatus::CompletedTask;
}

}  // namespace

LifecycleResult judgeResult(const BoardingIntent& intent, const PedSlot* source,
                            const ResolverResult& result) {
    LifecycleResult judged{result.serial, result.revision, statusFor(intent, source, result)};
    judged.before = judged.after = source ? source->lifecycle : Lifecycle::Waiting;
    if (!judged.refused()) {
        judged.after =
            judged.status == LifecycleStatus::CompletedTask ? Lifecycle::Completed : Lifecycle::Aborted;
    }
    return judged;
}

LifecycleResult deliverResult(const People& people, Ped& ped, const ResolverResult& result) {
    PedSlot* source = people.state.slotTagged(ped.id, ped.intent.source.tag);
    const LifecycleResult judged = judgeResult(ped.intent, source, result);
    if (judged.refused()) {
        people.events.emit(EventKind::Refusal, ped.id, refusalOf(judged, ped.intent));
    } else {
        source->lifecycle = judged.after;
        source->cause = ped.intent.because;
    }
    return judged;
}

Because refusalOf(const LifecycleResult& result, const BoardingIntent& intent) {
    switch (result.status) {
    case LifecycleStatus::NoCurrentIntent:
        return Why::ResultWithoutIntent;
    case LifecycleStatus::RequestSerialMismatch:
        return {Why::ResultOfOtherIntent, {}, 1.0 * result.serial, 1.0 * intent.serial};
    case LifecycleStatus::StaleResolverResult:
        return {Why::ResultIsStale, {}, 1.0 * result.revision, 1.0 * intent.revision};
    case LifecycleStatus::SourceTaskNotFound:
        return Why::ResultWithoutTask;
    case LifecycleStatus::SourceTaskMismatch:
        return Why::ResultOfOtherTask;
    case LifecycleStatus::TaskAlreadyTerminal:
        return Why::ResultAfterEnd;
    default:
        return {};
    }
}

}  // namespace backlot
