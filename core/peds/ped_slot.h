#pragma once

#include "core/actors/layout.h"
#include "core/tasks/task_stack.h"

namespace backlot {

NAMED_ENUM(PedTask, None, WalkTo, Enter, Exit, Shuffle, Flinch)
/// The order that wrote a slot; none if an event did.
NAMED_ENUM(ScriptCommand, None, WalkTo, Enter, Exit, Shuffle)

inline constexpr double kWalkingPace = 1.4;  // m/s

// The priorities of the tasks that events give a ped. An order's is 0 unless it says otherwise.
inline constexpr int kStepAsidePriority = 0;
inline constexpr int kForcedOutPriority = 100;
inline constexpr int kStartlePriority = 120;

/// The nine things on which a slot and an intent must agree to be a pair.
struct TaskIdentity {
    EntityId owner;
    EntityId vehicle;
    std::uint32_t tag = 0;
    TaskTree tree = TaskTree::Acting;
    std::uint8_t priority = 0;
    PedTask task = PedTask::None;
    bool isScript = false;
    ScriptCommand command = ScriptCommand::None;
    std::uint8_t stage = 0;
    std::array<std::byte, 6> padding{};

    static const RecordType kType;

    bool operator==(const TaskIdentity&) const = default;
    bool hasSameOwner(const TaskIdentity& other) const {
        return owner == other.owner && isScript == other.isScript;
    }

    /// Whether it enters, leaves or changes seats. A script's counts only if its task and its command agree.
    bool isVehicleTask() const;
};

/// One task that a ped has been given, with its goal. It waits, runs, ends, and is then cleaned up.
struct PedSlot {
    EntityId ped;
    TaskIdentity identity;
    Because cause;
    Vec3 target{0};
    float pace = 0;
    float seconds = 0;
    std::int8_t seat = kNoSeat;
    Lifecycle lifecycle = Lifecycle::Waiting;
    bool targetHasHeight = false;
    bool fallback = false;
    bool force = false;
    bool triedToGetOut = false;
    bool keepsToKerb = false;
    std::byte padding{};

    static const RecordType kType;

    double walkingPace() const { return pace > 0 ? pace : kWalkingPace; }
    bool hasEnded() const { return lifecycle == Lifecycle::Completed || lifecycle == Lifecycle::Aborted; }
};

/// The identity of a task that an order gives. The slot gets its tag when it is added.
TaskIdentity scriptTask(PedTask task, int priority, EntityId vehicle = {});
/// And of one that an event gives, on account of `owner`.
TaskIdentity eventTask(PedTask task, int priority, EntityId owner);

}  // namespace backlot
