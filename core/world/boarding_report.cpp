#include "core/world/boarding_report.h"

#include <fmt/format.h>

namespace backlot {
namespace {

using Gates = std::vector<GateReport>;

/// Those before `failing` are passed, and those after it not reached. It may lie beyond the last.
Gates upTo(Gates gates, std::ptrdiff_t failing) {
    for (std::ptrdiff_t i = 0; i < std::ssize(gates); ++i) {
        GateReport& gate = gates[i];
        gate.state = i < failing    ? GateState::Passed
                     : i == failing ? GateState::Failed
                                    : GateState::NotReached;
        gate.compared = i <= failing ? gate.compared : "";
    }
    return gates;
}

GateReport gate(std::string key, std::string compared) {
    return {std::move(key), GateState::NotReached, std::move(compared)};
}

/// Each status begins with NotReached, and goes on with one refusal for each gate.
template <class Status>
StageReport stageOf(Stage stage, Status status, Gates gates) {
    const std::ptrdiff_t failing = static_cast<std::ptrdiff_t>(status) - 1;
    if (failing < 0) {
        return {stage, GateState::NotReached, "", upTo(std::move(gates), failing)};
    }
    const GateState state = failing < std::ssize(gates) ? GateState::Failed : GateState::Passed;
    return {stage, state, toLabel(keyOf(status)), upTo(std::move(gates), failing)};
}

struct Teller {
    const Assets& assets;
    EntityId ped;
    const StepResult& step;
    const TaskIdentity& task = step.task;

    std::string nameOr(EntityId id, const char* nobody) const { return id ? assets.nameOf(id) : nobody; }

    StageReport taskSlot() const {
        if (step.outcome == StepOutcome::None) {
            return {Stage::TaskSlot, GateState::NotReached, "", {gate("task_and_command", "")}};
        }
        const std::string by =
            task.isScript ? "command " + keyOf(task.command) : "an event of " + nameOr(task.owner, "nobody");
        return {
            Stage::TaskSlot,
            GateState::Passed,
            fmt::format("{}, tag {}, priority {}", toLabel(keyOf(task.task)), task.tag, task.priority),
            {{"task_and_command", GateState::Passed, fmt::format("task {}, by {}", keyOf(task.task), by)}}};
    }

    StageReport bridge() const {
        const BridgeResult& result = step.bridge;
        return stageOf(
            Stage::IntentBridge, result.status,
            {gate("ped_is_valid", assets.nameOf(ped)), gate("slot_is_open", fmt::format("tag {}", task.tag)),
             gate("is_vehicle_task", keyOf(task.task)),
             gate("vehicle_is_current", nameOr(task.vehicle, "no vehicle")),
             gate("not_outranked", result.metRival ? fmt::format("priority {} against {} in flight",
                                                                 task.priority, result.rivalPriority)
                                                   : "no other intent in flight")});
    }

    StageReport intent() const {
        if (step.intent == IntentState::None) {
            return {Stage::Intent};
        }
        // A refusal by a later stage is that stage's failure.
        const Stage origin = diagnose(step).origin;
        const bool failed = (step.intent == IntentState::Rejected || step.intent == IntentState::Aborted) &&
                            (origin == Stage::TaskSlot || origin == Stage::Action);
        return {Stage::Intent, failed ? GateState::Failed : GateState::Passed,
                fmt::format("Serial {}: {}{}", step.bridge.serial, keyOf(step.intent),
                            step.bridge.displaced ? ", in place of another" : "")};
    }

    StageReport reservation() const {
        const ReservationResult& result = step.reservation;
        const Reservation& found = result.found;
        const std::string holder = found.holder
                                       ? fmt::format("seat {} reserved by {} since {:.2f} s", result.seat,
                                                     assets.nameOf(found.holder), secondsOf(found.since))
                                       : fmt::format("seat {} reserved by nobody", result.seat);
        Gates rungs{
            gate("already_in_seat", fmt::format("seat {}", result.seat)), gate("reserve", holder),
            gate("confirm_own", fmt::format("{}'s intent {}", nameOr(found.holder, "nobody"), found.serial)),
            gate("replace_stale", found.holder == ped
                                      ? fmt::format("intent {} by {}", found.serial, step.bridge.serial)
                                      : "it is another's")};
        const std::string label = toLabel(keyOf(result.status));
        if (result.status == ReservationStatus::NotReached || result.status == ReservationStatus::NotNeeded) {
            const bool needless = result.status == ReservationStatus::NotNeeded;
            return {Stage::ReservationGate, needless ? GateState::Skipped : GateState::NotReached,
                    needless ? label : "", upTo(std::move(rungs), -1)};
        }
        const std::ptrdiff_t held = static_cast<std::ptrdiff_t>(result.status) - 1;
        const bool holds = held < std::ssize(rungs);
        rungs = upTo(std::move(rungs), held);
        for (GateReport& rung : rungs) {
            if (rung.state != GateState::NotReached) {
                rung.state = rung.state == GateState::Failed
                                 ? GateState::Passed
                                 : (holds ? GateState::Skipped : GateState::Failed);
            }
        }
        const GateState refused =
            result.status == ReservationStatus::Waits ? GateState::Waits : GateState::Failed;
        return {Stage::ReservationGate, holds ? GateState::Passed : refused, label, std::move(rungs)};
    }

    StageReport resolver() const {
        const ResolverResult& result = step.resolver;
        if (result.resolution == Resolution::NotReached) {
            const bool stopped = step.outcome == StepOutcome::WouldRequireResolver;
            return {Stage::SeatResolver, stopped ? GateState::Waits : GateState::NotReached,
                    stopped ? "Boundary mode" : (result.repaired ? "Repaired a stale record" : "")};
        }
        return {Stage::SeatResolver,
                result.resolution == Resolution::Refused ? GateState::Failed : GateState::Passed,
                toLabel(keyOf(result.resolution)) + (result.fellBack ? ", by fallback" : "") +
                    (result.repaired ? ", after a repair" : "")};
    }

    StageReport authority() const {
        const ResolverResult& result = step.resolver;
        const std::string seat = fmt::format("seat {}", result.seat);
        StageReport stage = stageOf(
            Stage::Authority, result.gate,
            {gate("valid_vehicle", nameOr(task.vehicle, "no vehicle")), gate("valid_ped", assets.nameOf(ped)),
             gate("seat_exists", seat), gate("seat_is_usable", seat),
             gate("seat_is_free",
                  "occupied by " + nameOr(result.fellBack ? EntityId() : result.occupant, "nobody")),
             gate("not_reserved_by_another",
                  "reserved by " + nameOr(result.fellBack ? EntityId() : result.holder, "nobody")),
             gate("sits_nowhere_else",
                  result.from == kNoSeat ? "on foot" : fmt::format("in seat {}", result.from))});
        if (result.resolution == Resolution::Exited) {
            stage.state = GateState::Passed;
            stage.result = fmt::format("Seat {} cleared on both sides", result.from);
        }
        return stage;
    }

    StageReport lifecycle() const {
        const LifecycleResult& result = step.lifecycle;
        StageReport stage =
            stageOf(Stage::LifecycleBridge, result.status,
                    {gate("has_intent", assets.nameOf(ped)),
                     gate("serial_matches", fmt::format("result for intent {}", result.serial)),
                     gate("result_is_fresh", fmt::format("revision {}", result.revision)),
                     gate("task_is_found", fmt::format("tag {}", task.tag)),
                     gate("task_matches", "all nine parts of its identity"),
                     gate("task_is_open", keyOf(result.before))});
        if (stage.state == GateState::Passed) {
            stage.result += fmt::format(": {} to {}", keyOf(result.before), keyOf(result.after));
        }
        return stage;
    }

    StageReport driver() const {
        if (step.cleanUp != CleanUp::None) {
            return {Stage::Driver, GateState::Passed,
                    fmt::format("Cleaned up by the {} path", keyOf(step.cleanUp))};
        }
        return step.driver == DriverAction::None
                   ? StageReport{Stage::Driver}
                   : StageReport{Stage::Driver, GateState::Passed, toLabel(keyOf(step.driver))};
    }
};

}  // namespace

std::vector<StageReport> stagesOf(const Assets& assets, EntityId ped, const StepResult& step) {
    const Teller teller{assets, ped, step};
    return {teller.taskSlot(), teller.bridge(),    teller.intent(),    teller.reservation(),
            teller.resolver(), teller.authority(), teller.lifecycle(), teller.driver()};
}

}  // namespace backlot
