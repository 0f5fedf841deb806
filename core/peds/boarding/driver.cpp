#include "core/peds/boarding/driver.h"

#include "core/peds/boarding/actions/enter.h"
#include "core/peds/boarding/actions/exit.h"
#include "core/peds/boarding/intent_bridge.h"
#include "core/peds/boarding/reservations.h"
#include "core/peds/boarding/step.h"
#include "core/peds/ped_context.h"
#include "core/peds/walking/flinch.h"
#include "core/peds/walking/walk.h"

namespace backlot {
namespace {

/// The vehicle that any record puts a ped in. The resolver finds out whether that is so.
EntityId supposedVehicle(const PedState& state, const Ped& ped) {
    if (ped.isSeated() || ped.vehicle) {
        return ped.isSeated() ? ped.posture.vehicle : ped.vehicle;
    }
    const auto named = std::ranges::find_if(state.cabins, [&](const Cabin& cabin) {
        return std::ranges::count(cabin.seats, ped.id, &Seat::occupant) > 0;
    });
    return named != state.cabins.end() ? named->vehicle : EntityId();
}

CleanUp pathFor(const PedSlot& slot, const BoardingIntent& intent) {
    if (slot.lifecycle == Lifecycle::Completed) {
        return CleanUp::Complete;
    }
    const bool withdrawn = intent.pairsWith(slot) ? intent.state == IntentState::Aborted
                                                  : slot.cause.reason == Why::OrderCancelled ||
                                                        slot.cause.reason == Why::Displaced;
    return withdrawn ? CleanUp::Cancel : CleanUp::Reject;
}

struct Turn {
    const People& people;
    Ped& ped;
    PedState& state = people.state;

    PedSlot* first() const {
        const std::span<PedSlot> slots = state.slotsOf(ped.id);
        return slots.empty() ? nullptr : slots.data();
    }

    bool moves(const PedSlot& slot) const {
        return ped.tasks >= 0 && people.fleet.tasks.stacks[ped.tasks].owner.tag == slot.identity.tag;
    }

    void abort(PedSlot& slot, const Because& because) const {
        if (ped.intent.inFlight() && ped.intent.pairsWith(slot)) {
            setIntentState(people, ped, IntentState::Aborted, because);
        }
        slot.lifecycle = Lifecycle::Aborted;
        slot.cause = because;
    }

    /// Its seat is settled, and its body still has a door to shut. Another vehicle task does not wait for
    /// that.
    bool isFinishing(const PedSlot& slot) const {
        const std::span<PedSlot> slots = state.slotsOf(ped.id);
        const bool chains = slots.size() > 1 && slots[1].identity.isVehicleTask() &&
                            slots[1].identity.hasSameOwner(slot.identity);
        return slot.lifecycle == Lifecycle::Completed && &slot == slots.data() && moves(slot) && !chains &&
               slot.cause.reason != Why::ScriptCompleted && state.cabinOf(slot.identity.vehicle);
    }

    void cleanUp(const PedSlot& slot) const {
        if (moves(slot)) {
            people.stopMotion(ped, slot.cause);
        }
        const bool released = ped.intent.source.tag == slot.identity.tag && releaseAll(people, ped);
        // The task that displaced it has already had its first pass.
        const bool displaced = ped.step.bridge.displaced && ped.lastEnded.task.tag == slot.identity.tag;
        if (StepResult& step = displaced ? ped.lastEnded : ped.step; step.task.tag == slot.identity.tag) {
            if (step.because.reason != slot.cause.reason) {
                // It was ended from above, and not by a pass through the pipeline.
                step.because = slot.cause;
                step.at = people.now();
                step.changed = {.intent = true, .task = true};
            }
            if (displaced || ped.intent.source.tag == slot.identity.tag) {
                step.intent = displaced ? IntentState::Aborted : ped.intent.state;
            }
            step.changed.reservation |= released || displaced;
            step.cleanUp = pathFor(slot, ped.intent);
            ped.lastEnded = step;
        }
        ped.doing = &slot == first() ? slot.cause : ped.doing;
    }

    /// Removes the slots that have ended, and gives the identity of the last.
    std::optional<TaskIdentity> retire() const {
        std::optional<TaskIdentity> last;
        for (std::size_t i = 0; i < state.slotsOf(ped.id).size();) {
            const PedSlot& slot = state.slotsOf(ped.id)[i];
            if (!slot.hasEnded() || isFinishing(slot)) {
                ++i;
                continue;
            }
            cleanUp(slot);
            last = slot.identity;
            state.slots.erase(state.slots.begin() + (&slot - state.slots.data()));
        }
        return last;
    }

    /// A walk that was ordered resumes later. Anything else that is pre-empted is over.
    void preEmpt(const PedSlot& newcomer) const {
        for (PedSlot& slot : state.slotsOf(ped.id).subspan(1)) {
            if (slot.lifecycle != Lifecycle::Running) {
                continue;
            }
            const bool resumes = slot.identity.task == PedTask::WalkTo && slot.identity.isScript;
            const Because because(resumes ? Why::PreEmpted : Why::Displaced, {}, newcomer.identity.priority,
                                  slot.identity.priority);
            people.stopMotion(ped, because);
            if (resumes) {
                slot.lifecycle = Lifecycle::Suspended;
            } else if (!newcomer.identity.isVehicleTask() || !ped.intent.pairsWith(slot)) {
                abort(slot, because);
            } else {
                ped.lastEnded = ped.step;  // The bridge is about to displace it.
            }
        }
    }

    /// Puts an exit before an order that needs the ped on foot; true if it did.
    bool getsOutFirst(PedSlot& slot) const {
        const TaskIdentity& task = slot.identity;
        const bool needsFeet = task.task == PedTask::WalkTo ||
                               (task.task == PedTask::Enter && task.vehicle != ped.posture.vehicle &&
                                state.cabinOf(task.vehicle));
        if (!ped.isSeated() || !needsFeet || !task.isScript || std::exchange(slot.triedToGetOut, true)) {
            return false;
        }
        people.addSlot(
            {ped.id, scriptTask(PedTask::Exit, task.priority), {Why::GetsOutFirst, ped.posture.vehicle}},
            true);
        return true;
    }

    /// Takes the first slot through the pipeline, and gives it if its body may move.
    PedSlot* advance(bool chained) const {
        PedSlot* slot = first();
        if (!slot || slot->hasEnded()) {
            return slot;
        }
        const bool continued = slot->lifecycle == Lifecycle::Running;
        slot = !continued && getsOutFirst(*slot) ? first() : slot;
        if (!continued) {
            if (slot->identity.task != PedTask::Enter && slot->identity.isVehicleTask() &&
                !slot->identity.vehicle) {
                slot->identity.vehicle = supposedVehicle(state, ped);
            }
            preEmpt(*slot);
            slot->lifecycle = Lifecycle::Running;
            ped.restsUntil = 0;
        }
        if (people.now() < ped.restsUntil) {
            return nullptr;
        }
        if (!slot->identity.isVehicleTask()) {
            return slot;
        }
        runStep(people, ped, *slot);
        ped.step.driver = continued ? DriverAction::Continued
                          : chained ? DriverAction::Chained
                                    : DriverAction::Picked;
        if (!slot->hasEnded() && ped.intent.state != IntentState::Accepted) {
            people.stopMotion(ped, ped.step.because ? ped.step.because : ped.intent.because);
        }
        return ped.intent.state == IntentState::Accepted && !slot->hasEnded() ? slot : nullptr;
    }

    void startBody(const PedSlot& slot) const {
        ped.tasks = people.fleet.tasks.take();
        TaskStack& stack = people.fleet.tasks.stacks[ped.tasks];
        const TaskIdentity& task = slot.identity;
        stack.owner = {task.tag, task.tree, task.priority,
                       task.isScript ? TaskSource::Script : TaskSource::Event};
        TaskRunner runner(people.tasks, stack, ped.id, people.events);
        if (task.task == PedTask::WalkTo) {
            *static_cast<Walk*>(runner.prepare(Walk::kTask)) = {.goal = slot.target,
                                                                .pace =
                                                                    static_cast<float>(slot.walkingPace()),
                                                                .goalHasHeight = slot.targetHasHeight};
            ped.givesWay = !task.isScript;
        } else if (task.task == PedTask::Flinch) {
            *static_cast<Flinch*>(runner.prepare(Flinch::kTask)) = {slot.seconds};
        } else {
            runner.prepare(task.task == PedTask::Exit ? Exit::kTask : Enter::kTask);
            ped.doors = {};
            ped.givesWay = true;
        }
        ped.doing = slot.cause;
        runner.resume(slot.cause);
    }

    void moveBody(Street& street, PedSlot& slot, std::vector<PedSlot>& raised) const {
        if (ped.tasks < 0) {
            if (ped.posture.isClimbing()) {
                return;
            }
            startBody(slot);
        }
        const Outcome outcome = PedContext(people, street, ped, slot, raised).run();
        if (outcome == Outcome::Running) {
            return;
        }
        // Others who make for the same spot stop when they touch it.
        const Vec3 goal = ped.path.goal;
        people.stopMotion(ped, {});
        ped.path.goal = slot.identity.task == PedTask::WalkTo ? goal : Vec3(0);
        if (!slot.hasEnded()) {
            slot.lifecycle = outcome == Outcome::Done ? Lifecycle::Completed : Lifecycle::Aborted;
            slot.cause = ped.doing;
        }
    }
};

}  // namespace

void runTasks(const People& people, Street& street, Ped& ped, std::vector<PedSlot>& raised) {
    const Turn turn{people, ped};
    turn.retire();
    if (PedSlot* slot = turn.advance(false)) {
        turn.moveBody(street, *slot, raised);
    }
    while (const std::optional<TaskIdentity> ended = turn.retire()) {
        const PedSlot* next = turn.first();
        if (next && next->lifecycle == Lifecycle::Waiting && next->identity.hasSameOwner(*ended)) {
            turn.advance(true);
        }
    }
}

void dropTasks(const People& people, Ped& ped, const Because& because) {
    const Turn turn{people, ped};
    people.stopMotion(ped, because);
    for (PedSlot& slot : people.state.slotsOf(ped.id)) {
        if (!slot.hasEnded()) {
            turn.abort(slot, because);
        }
    }
    turn.retire();
}

}  // namespace backlot
