#include "core/peds/ped_slot.h"

namespace backlot {
namespace {

constexpr Field kIdentityFields[] = {
    FIELD(TaskIdentity, owner, "On whose account an event gave it; none for an order"),
    FIELD(TaskIdentity, vehicle, "The vehicle that it concerns"),
    FIELD(TaskIdentity, tag, "Tells one task from every other in the run"),
    FIELD(TaskIdentity, tree, "The tree of its slot"),
    FIELD(TaskIdentity, priority, "Only a strictly higher one pre-empts; equal ones queue"),
    FIELD(TaskIdentity, task, "What is to be done"),
    FIELD(TaskIdentity, isScript, "An order gave it, and not an event"),
    FIELD(TaskIdentity, command, "The order that gave it"),
    FIELD(TaskIdentity, stage, "How often it has been interrupted and begun again"),
    PADDING(TaskIdentity, padding),
};

constexpr Field kSlotFields[] = {
    FIELD(PedSlot, ped, "Whose it is"),
    FIELD(PedSlot, identity, "What pairs it with an intent"),
    FIELD(PedSlot, cause, "Why it was given, or once it has ended, why that was"),
    FIELD(PedSlot, target, Unit::Metres, "Where a walk leads"),
    FIELD(PedSlot, pace, Unit::MetresPerSecond, "Of a walk; 0 for the usual"),
    FIELD(PedSlot, seconds, Unit::Seconds, "For which a start lasts"),
    FIELD(PedSlot, seat, "The seat asked for; -1 for none in particular"),
    FIELD(PedSlot, lifecycle, "Whether it waits, runs or has ended"),
    FIELD(PedSlot, targetHasHeight, "The target names a floor"),
    FIELD(PedSlot, fallback, "A passenger's seat will do instead"),
    FIELD(PedSlot, force, "An occupant is to be forced out"),
    FIELD(PedSlot, triedToGetOut, "It needs its ped on foot, and has had an exit put before it"),
    FIELD(PedSlot, keepsToKerb, "It would rather climb across than get out on the driver's side"),
    PADDING(PedSlot, padding),
};

ScriptCommand commandFor(PedTask task) {
    return enumFromKey<ScriptCommand>(keyOf(task)).value_or(ScriptCommand::None);
}

}  // namespace

DESCRIBE_RECORD(TaskIdentity, kIdentityFields);
DESCRIBE_RECORD(PedSlot, kSlotFields);

bool TaskIdentity::isVehicleTask() const {
    const auto is = [&](PedTask wanted, ScriptCommand by) {
        return task == wanted && command == (isScript ? by : ScriptCommand::None);
    };
    return is(PedTask::Enter, ScriptCommand::Enter) || is(PedTask::Exit, ScriptCommand::Exit) ||
           is(PedTask::Shuffle, ScriptCommand::Shuffle);
}

TaskIdentity scriptTask(PedTask task, int priority, EntityId vehicle) {
    return {.vehicle = vehicle,
            .priority = static_cast<std::uint8_t>(priority),
            .task = task,
            .isScript = true,
            .command = commandFor(task)};
}

TaskIdentity eventTask(PedTask task, int priority, EntityId owner) {
    return {.owner = owner, .priority = static_cast<std::uint8_t>(priority), .task = task};
}

}  // namespace backlot
