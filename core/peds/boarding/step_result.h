#pragma once

#include "core/actors/cabin.h"
#include "core/peds/boarding/intent.h"

// What each stage of the relation pipeline answered. In each status, the refusals stand in the order of
// their gates, so the first that failed tells which were passed and which never reached.

namespace backlot {

NAMED_ENUM(BridgeStatus, NotReached, InvalidPed, SlotNotOpen, NotAVehicleTask, StaleVehicle, Outranked,
           Requested, Reused)

/// Each rung is tried if the one before fails. It waits for one that only passes through the seat.
NAMED_ENUM(ReservationStatus, NotReached, AlreadyInSeat, Reserved, Confirmed, ReplacedStale, Waits, Refused,
           NotNeeded)

NAMED_ENUM(SeatGate, NotReached, InvalidVehicle, InvalidPed, NoSuchSeat, SeatUnusable, SeatOccupied,
           SeatReserved, SitsElsewhere, Passed)

NAMED_ENUM(Resolution, NotReached, Entered, MovedSeat, AlreadyInSeat, Exited, Refused)

NAMED_ENUM(LifecycleStatus, NotReached, NoCurrentIntent, RequestSerialMismatch, StaleResolverResult,
           SourceTaskNotFound, SourceTaskMismatch, TaskAlreadyTerminal, CompletedTask, AbortedTask)

NAMED_ENUM(StepOutcome, None, EnteredVehicle, ExitedVehicle, IntentRequested, WouldRequireResolver,
           BridgeRejected, ResolverRejected)

/// How the driver came to run a task, and how it cleaned up after it.
NAMED_ENUM(DriverAction, None, Picked, Continued, Chained)
NAMED_ENUM(CleanUp, None, Complete, Reject, Cancel)

NAMED_ENUM(ScriptStatus, None, Requested, ReusedIntent, Cancelled, Completed, Rejected, AlreadyFinal,
           InvalidPed, InvalidVehicle, InvalidSeat, NotAVehicleCommand, NoOpenTask, OwnedByEvent,
           TaskSourceMismatch, DisallowedTaskLifecycle, NoIntent, IntentSourceMismatch, IntentNotCancelable,
           IntentNotFinishable)

struct BridgeResult {
    std::uint32_t serial = 0;
    BridgeStatus status = BridgeStatus::NotReached;
    bool metRival = false;
    std::uint8_t rivalPriority = 0;
    bool displaced = false;

    static const RecordType kType;

    bool passed() const { return status >= BridgeStatus::Requested; }
};

struct ReservationResult {
    Reservation found;
    ReservationStatus status = ReservationStatus::NotReached;
    std::int8_t seat = kNoSeat;
    std::array<std::byte, 6> padding{};

    static const RecordType kType;
};

struct ResolverResult {
    EntityId occupant;
    EntityId holder;
    std::uint32_t serial = 0;
    std::uint32_t revision = 0;
    Resolution resolution = Resolution::NotReached;
    SeatGate gate = SeatGate::NotReached;
    std::int8_t from = kNoSeat;
    std::int8_t seat = kNoSeat;
    bool fellBack = false;
    bool repaired = false;
    std::array<std::byte, 2> padding{};

    static const RecordType kType;
};

struct LifecycleResult {
    std::uint32_t serial = 0;
    std::uint32_t revision = 0;
    LifecycleStatus status = LifecycleStatus::NotReached;
    Lifecycle before = Lifecycle::Waiting;
    Lifecycle after = Lifecycle::Waiting;
    std::array<std::byte, 5> padding{};

    static const RecordType kType;

    bool refused() const {
        return status != LifecycleStatus::NotReached && status < LifecycleStatus::CompletedTask;
    }
};

struct StepChanges {
    bool intent = false;
    bool reservation = false;
    bool seats = false;
    bool task = false;
    bool controls = false;

    static const RecordType kType;

    bool any() const { return intent || reservation || seats || task || controls; }
};

/// One pass of a request through the pipeline.
struct StepResult {
    TaskIdentity task;
    Because because;
    BridgeResult bridge;
    ReservationResult reservation;
    ResolverResult resolver;
    LifecycleResult lifecycle;
    Frame at = 0;
    StepChanges changed;
    StepOutcome outcome = StepOutcome::None;
    IntentState intent = IntentState::None;
    ScriptStatus script = ScriptStatus::None;
    DriverAction driver = DriverAction::None;
    CleanUp cleanUp = CleanUp::None;
    std::array<std::byte, 2> padding{};

    static const RecordType kType;
};

}  // namespace backlot
