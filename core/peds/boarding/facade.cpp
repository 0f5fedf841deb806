#include "core/peds/boarding/facade.h"

namespace backlot {
namespace {

Stage refuserOf(const StepResult& step) {
    if (step.outcome == StepOutcome::BridgeRejected) {
        return Stage::IntentBridge;
    }
    if (step.reservation.status == ReservationStatus::Refused) {
        return Stage::ReservationGate;
    }
    if (step.resolver.resolution == Resolution::Refused) {
        return step.resolver.gate == SeatGate::NotReached ? Stage::SeatResolver : Stage::Authority;
    }
    if (step.intent != IntentState::Rejected && step.intent != IntentState::Aborted) {
        return Stage::None;
    }
    // Only the body's failure goes by the lifecycle bridge; otherwise the task was withdrawn or ended from
    // above.
    return step.lifecycle.status == LifecycleStatus::AbortedTask ? Stage::Action : Stage::TaskSlot;
}

}  // namespace

Diagnosis diagnose(const StepResult& step) {
    if (step.lifecycle.refused()) {
        return {Finding::Mismatch, Stage::LifecycleBridge};
    }
    if (step.outcome == StepOutcome::None) {
        return {};
    }
    if (const Stage refuser = refuserOf(step); refuser != Stage::None) {
        return {Finding::Blocked, refuser, step.intent != IntentState::Aborted};
    }
    if (step.resolver.repaired || step.reservation.status == ReservationStatus::ReplacedStale) {
        return {Finding::Mismatch, step.resolver.repaired ? Stage::SeatResolver : Stage::ReservationGate};
    }
    if (step.outcome == StepOutcome::WouldRequireResolver) {
        return {Finding::Boundary, Stage::SeatResolver, step.intent != IntentState::Completed};
    }
    if (step.outcome == StepOutcome::IntentRequested &&
        (step.changed.seats || step.reservation.status == ReservationStatus::Waits)) {
        return {Finding::Incomplete, step.changed.seats ? Stage::SeatResolver : Stage::ReservationGate};
    }
    if (step.changed.seats || step.changed.reservation) {
        return {Finding::MutationObserved, step.changed.seats ? Stage::Authority : Stage::ReservationGate};
    }
    return step.changed.any() ? Diagnosis{Finding::MutationObserved, Stage::Intent}
                              : Diagnosis{Finding::Ready, Stage::Intent};
}

}  // namespace backlot
