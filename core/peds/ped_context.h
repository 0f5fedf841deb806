#pragma once

#include "core/peds/walking/street.h"
#include "core/tasks/task_runner.h"

namespace backlot {

/// What one ped's tasks work with.
class PedContext : public TaskRunner {
public:
    PedContext(const People& all, Street& around, Ped& own, PedSlot& running, std::vector<PedSlot>& raised)
        : TaskRunner(all.tasks, all.fleet.tasks.stacks[own.tasks], own.id, all.events), people(all),
          street(around), ped(own), slot(running), cabin_(all.state.cabinOf(running.identity.vehicle)),
          raised_(raised) {}

    const People& people;
    Street& street;
    Ped& ped;
    PedSlot& slot;

    double pace() const { return slot.walkingPace(); }

    // For a vehicle task, which runs only while its vehicle exists.
    Cabin& cabin() const { return *cabin_; }
    const Vehicle& vehicle() const { return people.vehicleOf(*cabin_); }
    const Layout& layout() const { return people.layoutOf(*cabin_); }
    Footprint footprint() const { return people.footprintOf(*cabin_); }
    bool vehicleStands() const { return std::abs(vehicle().speed) < kStandsBelow; }
    Vec3 entryPointOf(DoorPlace door) const {
        const Vec2 local = layout().door(door)->entryPoint();
        return {footprint().toWorld(local), vehicle().pointAhead(local.x).z};
    }
    /// A reason that speaks of the vehicle.
    Because about(Why why, double value = 0) const { return {why, cabin_->vehicle, value}; }

    /// Gives a ped an event's task, once this one's have run.
    void raise(const PedSlot& task) { raised_.push_back(task); }

    /// Keeps a leaf running with this goal; false once it has ended.
    template <class Leaf>
    bool runs(const Leaf& goal) {
        if (childOutcome() != Outcome::Running) {
            return false;
        }
        child<Leaf>() = goal;
        return true;
    }
    bool leafFailed() const { return childOutcome() == Outcome::Failed; }

private:
    Cabin* cabin_;
    std::vector<PedSlot>& raised_;
};

/// Keeps the reason of each step as what the ped is doing.
template <class Task, Step (*Update)(Task&, PedContext&)>
Step updateAndTell(Task& self, PedContext& ctx) {
    const Step step = Update(self, ctx);
    ctx.ped.doing = step.stays() ? ctx.ped.doing : step.because;
    return step;
}

template <class Task, Step (*Update)(Task&, PedContext&)>
constexpr TaskType describePedTask(std::span<const Transition> transitions) {
    return describeTask<Task, PedContext, updateAndTell<Task, Update>>(transitions);
}

}  // namespace backlot
