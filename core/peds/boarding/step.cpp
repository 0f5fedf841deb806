#include "core/peds/boarding/step.h"

#include "core/peds/boarding/intent_bridge.h"
#include "core/peds/boarding/lifecycle_bridge.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/boarding/seat_authority.h"

namespace backlot {
namespace {

/// Ends the intent, releases what it held, and carries the result back to its task.
void conclude(const People& people, Ped& ped, ResolverResult answer, const Because& because) {
    StepResult& step = ped.step;
    setIntentState(people, ped,
                   answer.resolution == Resolution::Refused ? IntentState::Rejected : IntentState::Completed,
                   because);
    answer.serial = ped.intent.serial;
    answer.revision = ped.intent.revision;
    step.resolver.serial = answer.serial;
    step.resolver.revision = answer.revision;
    step.lifecycle = deliverResult(people, ped, answer);
    step.because = because;
    step.intent = ped.intent.state;
    step.changed.intent = true;
    step.changed.task = !step.lifecycle.refused();
    step.changed.reservation |= releaseAll(people, ped);
}

/// One pass, from the moment that the bridge has let it through.
struct Pass {
    const People& people;
    Ped& ped;
    PedSlot& slot;
    Cabin& cabin;
    StepResult& step = ped.step;

    /// False if the vehicle is full.
    bool chooseSeat() const {
        const Layout& layout = people.layoutOf(cabin);
        int seat = seatFor(cabin, layout, ped, slot);
        if (seat != ped.intent.seat && repairSeats(people, cabin)) {
            step.resolver.repaired = true;
            seat = seatFor(cabin, layout, ped, slot);
        }
        if (seat != kNoSeat && seat != ped.intent.seat) {
            step.changed.reservation |= releaseAll(people, ped);
            const Why why = ped.intent.seat == kNoSeat ? Why::WantsSeat : Why::FallsBack;
            ped.intent.seat = static_cast<std::int8_t>(seat);
            setIntentState(people, ped, IntentState::Requested, Because(why, cabin.vehicle).withSeat(seat));
            step.resolver.fellBack = why == Why::FallsBack;
        }
        return seat != kNoSeat;
    }

    /// Nothing if the request may go on.
    std::optional<StepOutcome> reserve() const {
        step.reservation = reserveSeat(people, cabin, ped, ped.intent.seat, false);
        const ReservationStatus status = step.reservation.status;
        step.changed.reservation |=
            status == ReservationStatus::Reserved || status == ReservationStatus::ReplacedStale;
        if (status == ReservationStatus::Refused) {
            // There is no resolver's result for the lifecycle bridge to carry.
            slot.lifecycle = Lifecycle::Aborted;
            slot.cause = step.because = refusalOf(step.reservation);
            setIntentState(people, ped, IntentState::Rejected, step.because);
            step.changed.task = true;
            return StepOutcome::ResolverRejected;
        }
        if (status == ReservationStatus::Waits) {
            ped.doing = step.because = refusalOf(step.reservation);
            return StepOutcome::IntentRequested;
        }
        return std::nullopt;
    }

    StepOutcome resolve(Arrival arrival) const {
        const Authority& authority = people.cabOf(cabin).authority;
        const bool drivenBefore = authority.hasDriver;
        const std::uint32_t serialBefore = cabin.serial;
        const bool repaired = step.resolver.repaired;
        step.resolver = resolveSeat(people, cabin, ped, slot, arrival, step.because);
        step.resolver.repaired |= repaired;
        step.changed.seats = cabin.serial != serialBefore;
        step.changed.controls = authority.hasDriver != drivenBefore;

        const Resolution resolution = step.resolver.resolution;
        const bool passesThrough = ped.isSeated() && ped.posture.from != ped.intent.seat;
        if (resolution == Resolution::NotReached) {
            return StepOutcome::IntentRequested;
        }
        if (resolution != Resolution::Refused && passesThrough) {
            step.changed.reservation |= releaseSeat(people, cabin, ped, ped.posture.from);
            return StepOutcome::IntentRequested;
        }
        conclude(people, ped, step.resolver, step.because);
        if (resolution == Resolution::Refused) {
            return StepOutcome::ResolverRejected;
        }
        people.cabOf(cabin).namedDriver |= ped.isNamed() && ped.sitsIn(cabin.vehicle, kDriverSeat);
        return resolution == Resolution::Exited ? StepOutcome::ExitedVehicle : StepOutcome::EnteredVehicle;
    }

    StepOutcome run(std::optional<Arrival> arrival) const {
        const bool entering = ped.intent.kind == IntentKind::Enter;
        const bool isOutside = slot.identity.task != PedTask::Enter && !ped.isSeated();
        // A body that is about to sit down is past choosing, and the resolver decides.
        const bool chooses = entering && !isOutside && !arrival && !ped.posture.isClimbing();
        if (isOutside || (chooses && !chooseSeat())) {
            arrival = Arrival{kNoSeat, false};
        } else if (!entering) {
            step.reservation.status = ReservationStatus::NotNeeded;
        } else if (!cabin.hasSeat(ped.intent.seat)) {
            return StepOutcome::IntentRequested;  // It chooses once it has climbed back.
        } else if (const std::optional<StepOutcome> stopped = reserve()) {
            return *stopped;
        }
        if (people.state.boundaryMode && (arrival || ped.intent.state == IntentState::Requested)) {
            ped.doing = step.because = Why::StopsAtBoundary;
            return StepOutcome::WouldRequireResolver;
        }
        if (ped.intent.state == IntentState::Requested && !arrival) {
            setIntentState(people, ped, IntentState::Accepted, {Why::IntentUnderWay, cabin.vehicle});
        }
        return arrival ? resolve(*arrival) : StepOutcome::IntentRequested;
    }
};

StepOutcome rejectAtBridge(const People& people, Ped& ped, PedSlot& slot) {
    const Because because = refusalOf(ped.step.bridge, slot.identity);
    if (ped.intent.inFlight() && ped.intent.pairsWith(slot)) {
        setIntentState(people, ped, IntentState::Rejected, because);
    } else {
        people.events.emit(EventKind::Refusal, ped.id, because);
    }
    slot.lifecycle = Lifecycle::Aborted;
    ped.doing = ped.step.because = slot.cause = because;
    ped.step.changed.task = true;
    return StepOutcome::BridgeRejected;
}

ScriptStatus scriptStatusOf(BridgeStatus bridge) {
    switch (bridge) {
    case BridgeStatus::Requested:
        return ScriptStatus::Requested;
    case BridgeStatus::Reused:
        return ScriptStatus::ReusedIntent;
    case BridgeStatus::StaleVehicle:
        return ScriptStatus::InvalidVehicle;
    default:
        return ScriptStatus::Rejected;
    }
}

}  // namespace

StepOutcome runStep(const People& people, Ped& ped, PedSlot& slot, std::optional<Arrival> arrival) {
    StepResult& step = ped.step;
    const std::pair before(ped.intent.serial, ped.intent.revision);
    // A second pass in one frame adds to the first.
    const bool again = step.at == people.now() && step.task == slot.identity;
    const StepResult first = again ? step : StepResult{};
    step = {.task = slot.identity, .at = people.now(), .changed = first.changed, .driver = first.driver};
    step.bridge = bridgeIntent(people, ped, slot);
    step.script = slot.identity.isScript ? scriptStatusOf(step.bridge.status) : ScriptStatus::None;
    step.outcome = step.bridge.passed()
                       ? Pass{people, ped, slot, *people.state.cabinOf(slot.identity.vehicle)}.run(arrival)
                       : rejectAtBridge(people, ped, slot);
    step.intent = ped.intent.pairsWith(slot) ? ped.intent.state : IntentState::None;
    step.changed.intent |= before != std::pair(ped.intent.serial, ped.intent.revision);
    return step.outcome;
}

void rejectAction(const People& people, Ped& ped, const Because& because) {
    conclude(people, ped, {.resolution = Resolution::Refused}, because);
}

void deliverLateResult(const People& people, Ped& ped) {
    // The last that the resolver gave; or if it has given none, an answer to an intent that is over, or to
    // this one as it stood before.
    ResolverResult late = ped.step.resolver.serial != 0 ? ped.step.resolver : ped.lastEnded.resolver;
    if (late.serial == 0 && ped.intent.state != IntentState::None) {
        late = {.serial = ped.intent.serial,
                .revision = ped.intent.revision - (ped.intent.inFlight() ? 1 : 0),
                .resolution = Resolution::Entered};
    }
    if (ped.step.at != people.now()) {
        ped.step.at = people.now();
        ped.step.changed = {};
    }
    ped.step.lifecycle = deliverResult(people, ped, late);
    ped.step.because = refusalOf(ped.step.lifecycle, ped.intent);
}

}  // namespace backlot
