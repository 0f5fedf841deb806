#pragma once

#include "core/driving/driving_state.h"
#include "core/events/event.h"
#include "core/peds/ped_state.h"
#include "core/tasks/task.h"

namespace backlot {

/// The parts of a world that peds read and change in one step.
struct People {
    PedState& state;
    Fleet fleet;
    std::span<const VehicleType> types;
    TaskList tasks;
    EventSink& events;

    Frame now() const { return events.frame(); }

    Vehicle& vehicleOf(const Cabin& cabin) const { return fleet.vehicles[cabin.slot]; }
    Cab& cabOf(const Cabin& cabin) const { return fleet.state.cabs[cabin.slot]; }
    const Layout& layoutOf(const Cabin& cabin) const { return types[vehicleOf(cabin).type].layout; }
    Footprint footprintOf(const Cabin& cabin) const {
        return vehicleOf(cabin).footprint(types[vehicleOf(cabin).type]);
    }

    /// Gives the slot a tag, and queues it behind those of its priority, or before them.
    /// References to slots do not survive it.
    void addSlot(PedSlot slot, bool before = false) const;

    /// Ends the tasks that move a ped's body. If it is in the middle of a climb, it goes back.
    void stopMotion(Ped& ped, const Because& because) const;
};

}  // namespace backlot
