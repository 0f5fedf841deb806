#include "core/peds/boarding/step_result.h"

namespace backlot {
namespace {

constexpr Field kIntentFields[] = {
    FIELD(BoardingIntent, source, "The task that it was made from"),
    FIELD(BoardingIntent, because, "Why it entered its state"),
    FIELD(BoardingIntent, serial, "Rises with each new intent of this ped"),
    FIELD(BoardingIntent, revision, "Rises with each change of this intent"),
    FIELD(BoardingIntent, since, Unit::Frame, "When it entered its state"),
    FIELD(BoardingIntent, kind, "A change of seats is an Enter on the same vehicle"),
    FIELD(BoardingIntent, state, "Rejected: the system said no. Aborted: whoever asked withdrew"),
    FIELD(BoardingIntent, seat, "The seat wanted; -1 for none"),
    PADDING(BoardingIntent, padding),
};

constexpr Field kBridgeFields[] = {
    FIELD(BridgeResult, serial, "Of the intent that it made or met"),
    FIELD(BridgeResult, status, "The first gate that failed, or what became of the intent"),
    FIELD(BridgeResult, metRival, "Another task's intent was in flight"),
    FIELD(BridgeResult, rivalPriority, "That task's priority"),
    FIELD(BridgeResult, displaced, "That task was displaced"),
};

constexpr Field kReservationFields[] = {
    FIELD(ReservationResult, found, "The reservation that the seat had before"),
    FIELD(ReservationResult, status, "The rung on which it ended"),
    FIELD(ReservationResult, seat, "The seat asked for"),
    PADDING(ReservationResult, padding),
};

constexpr Field kResolverFields[] = {
    FIELD(ResolverResult, occupant, "Who sat in the seat before"),
    FIELD(ResolverResult, holder, "Who had it reserved"),
    FIELD(ResolverResult, serial, "Of the intent that it answers"),
    FIELD(ResolverResult, revision, "Of that intent, once answered"),
    FIELD(ResolverResult, resolution, "What it made of the request"),
    FIELD(ResolverResult, gate, "The first of the authority's gates that failed"),
    FIELD(ResolverResult, from, "The seat that the ped had; -1 on foot"),
    FIELD(ResolverResult, seat, "The seat in question; -1 for none"),
    FIELD(ResolverResult, fellBack, "That is a passenger's seat, in place of the one asked for"),
    FIELD(ResolverResult, repaired, "It met a stale record, and repaired it"),
    PADDING(ResolverResult, padding),
};

constexpr Field kLifecycleFields[] = {
    FIELD(LifecycleResult, serial, "The intent that the result answered"),
    FIELD(LifecycleResult, revision, "And its revision"),
    FIELD(LifecycleResult, status, "The first gate that failed, or what became of the task"),
    FIELD(LifecycleResult, before, "The task's lifecycle before"),
    FIELD(LifecycleResult, after, "And after"),
    PADDING(LifecycleResult, padding),
};

constexpr Field kChangeFields[] = {
    FIELD(StepChanges, intent, "The step changed the intent"),
    FIELD(StepChanges, reservation, "It made or released a reservation"),
    FIELD(StepChanges, seats, "It changed who sits where"),
    FIELD(StepChanges, task, "It ended a task"),
    FIELD(StepChanges, controls, "It gave the vehicle a driver, or took its driver away"),
};

constexpr Field kStepFields[] = {
    FIELD(StepResult, task, "The slot that asked"),
    FIELD(StepResult, because, "Why it ended as it did"),
    FIELD(StepResult, bridge, "Of the intent bridge"),
    FIELD(StepResult, reservation, "Of the reservation gate"),
    FIELD(StepResult, resolver, "Of the seat resolver and the authority"),
    FIELD(StepResult, lifecycle, "Of the lifecycle bridge"),
    FIELD(StepResult, at, Unit::Frame, "When it ran"),
    FIELD(StepResult, changed, "What it changed"),
    FIELD(StepResult, outcome, "How it ended"),
    FIELD(StepResult, intent, "The state in which it left the intent"),
    FIELD(StepResult, script, "The script protocol's latest status for this task"),
    FIELD(StepResult, driver, "How the driver came to run the task"),
    FIELD(StepResult, cleanUp, "The path by which the driver cleaned up after it"),
    PADDING(StepResult, padding),
};

}  // namespace

DESCRIBE_RECORD(BoardingIntent, kIntentFields);
DESCRIBE_RECORD(BridgeResult, kBridgeFields);
DESCRIBE_RECORD(ReservationResult, kReservationFields);
DESCRIBE_RECORD(ResolverResult, kResolverFields);
DESCRIBE_RECORD(LifecycleResult, kLifecycleFields);
DESCRIBE_RECORD(StepChanges, kChangeFields);
DESCRIBE_RECORD(StepResult, kStepFields);

}  // namespace backlot
