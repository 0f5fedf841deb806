#include "core/world/vehicle_orders.h"

#include "core/driving/control/by_hand.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/manoeuvres/timed_action.h"
#include "core/driving/route/go_to.h"
#include "core/driving/route/route_owner.h"
#include "core/driving/thinking.h"
#include "core/peds/occupants.h"
#include "core/tasks/task_runner.h"
#include "core/world/cabin_orders.h"
#include "core/world/driving_order.h"
#include "core/world/mission_orders.h"
#include "core/world/placing.h"
#include "core/world/task_list.h"

namespace backlot {
namespace {

/// What a craft without wheels can be told.
bool suitsCraft(Action action) {
    constexpr std::array kActions{Action::GoTo,         Action::Stop,    Action::Remove, Action::Teleport,
                                  Action::RemoveDriver, Action::Follow,  Action::Pursue, Action::Police,
                                  Action::SirenOn,      Action::SirenOff};
    return std::ranges::count(kActions, action) > 0;
}

/// One vehicle's orders.
struct VehicleOrders {
    const Assets& assets;
    World& world;
    std::uint32_t slot;
    const Command& command;
    EventSink& events;
    Vehicle& vehicle = world.vehicles[slot];
    Cab& cab = world.driving.cabs[slot];
    People people = peopleOf(assets, world, events);
    TaskSlots slots = slotsOf(allTasks(), world.fleet(), slot, events);

    void note(const Because& because) const { events.emit(EventKind::Order, vehicle.id, because); }

    template <class Task>
    void drive(const Task& goal, const Because& because) {
        DrivingOrder{assets, world, slot, command, events}.give(goal, because);
    }

    /// It keeps up with a target that is an entity, and stays on the road for a building or a node.
    void goTo(const Place& target, float speed) {
        const bool named = std::holds_alternative<std::string>(command.target);
        const EntityId mover = assets.moverOf(command.target);
        const VehicleType& type = assets.setup.vehicleTypes[vehicle.type];
        const bool keepsHeight = !type.hasWheels() && (named || !target.z);
        drive(GoTo{.target = {target.at,
                              keepsHeight ? flyingHeight(type, vehicle, command) : target.z.value_or(0)},
                   .follows = mover,
                   .speed = speed,
                   .targetHasHeight = target.z.has_value(),
                   .wanders = command.wander,
                   .staysOnRoad = named && !mover},
              {Why::OrderedToGo, {}, glm::distance(Vec2(vehicle.position), target.at)});
    }

    void act() {
        const auto kind =
            static_cast<TimedKind>(static_cast<int>(command.action) - static_cast<int>(Action::Wait));
        TimedAction action = timedAction(kind, static_cast<float>(command.seconds));
        action.speed = static_cast<float>(command.speed.value_or(action.speed));
        action.steer = command.steer != 0 ? static_cast<float>(command.steer) : action.steer;
        drive(action, {Why::OrderedToAct, {}, command.seconds});
    }

    void takeWheel() {
        const TaskStack* held = findSlot<ByHand>(allTasks(), world.tasks, vehicle.tasks);
        if (!held || command.priority.value_or(held->owner.priority) != held->owner.priority) {
            drive(ByHand{}, Why::WheelTaken);
        }
        if (findSlot<ByHand>(allTasks(), world.tasks, vehicle.tasks)) {
            world.lod.records[slot].wheelTaken = true;
            cab.byHand = {static_cast<float>(command.steer), static_cast<float>(command.throttle),
                          static_cast<float>(command.brake), command.handbrake, command.reverse};
        }
    }

    void releaseWheel() {
        note(Why::WheelReleased);
        slots.cancel(isByHand, Why::WheelReleased);
        slots.runNext();
        cab.byHand = {};
        cab.answerByHand = ControlAnswer::NotOffered;
    }

    void setHandling() {
        const Handling handling =
            askedHandling(vehicle.handling, assets.setup.vehicleTypes[vehicle.type], command);
        if (const Because refusal = refusalOf(handling); refusal.reason != Why::None) {
            events.emit(EventKind::Refusal, vehicle.id, refusal);
            return;
        }
        note(Why::HandlingSet);
        vehicle.handling = handling;
    }

    void injectFault() {
        note({Why::FaultInjected, {}, command.seconds});
        std::erase_if(world.physics.faults,
                      [&](const InjectedFault& fault) { return fault.vehicle == vehicle.id; });
        world.physics.faults.push_back({vehicle.id, world.frame + frameAt(command.seconds), command.fault});
    }

    void remove() {
        slots.cancel([](const TaskStack&) { return true; }, Why::RemovedByOrder);
        events.emit(EventKind::Removed, vehicle.id, Why::RemovedByOrder);
        world.fleet().remove(slot);
        dropAbandonedCabins(people);
    }

    void setTier() const {
        note({Why::TierInjected, {}, command.seconds});
        world.lod.records[slot].injectedTier = command.tier;
        world.lod.records[slot].injectedUntil = events.frame() + frameAt(command.seconds);
    }
};

}  // namespace

Handling askedHandling(const Handling& before, const VehicleType& type, const Command& command) {
    const Handling& base = before.status() == HandlingStatus::Missing ? type.handling : before;
    return {static_cast<float>(command.mass.value_or(base.mass)),
            static_cast<float>(command.traction.value_or(base.traction)),
            static_cast<float>(command.brakeForce.value_or(base.brakeForce)),
            static_cast<float>(command.lock.value_or(base.lock)), base.id};
}

void orderVehicle(const Assets& assets, World& world, std::uint32_t slot, const Command& command,
                  const Place& target, EventSink& events) {
    VehicleOrders orders{assets, world, slot, command, events};
    Vehicle& vehicle = orders.vehicle;
    const auto speed =
        static_cast<float>(command.speed.value_or(assets.setup.vehicleTypes[vehicle.type].topSpeed));
    if (!assets.setup.vehicleTypes[vehicle.type].hasWheels() && !suitsCraft(command.action)) {
        events.emit(EventKind::Refusal, vehicle.id, Why::HasNoWheels);
        return;
    }
    switch (command.action) {
    case Action::Cruise:
        return orders.drive(RouteOwner{.speed = speed}, Why::OrderedToCruise);
    case Action::GoTo:
        return orders.goTo(target, speed);
    case Action::Stop:
        return orders.drive(Stop{Why::OrderedToStop}, Why::OrderedToStop);
    case Action::Remove:
        return orders.remove();
    case Action::Teleport:
        return teleport(assets, world, slot, target, events);
    case Action::Drive:
        return orders.takeWheel();
    case Action::Release:
        return orders.releaseWheel();
    case Action::RemoveDriver:
        orders.note(Why::DriverRemoved);
        return removeDriver(orders.people, slot, Why::RemovedByOrder);
    case Action::SirenOn:
    case Action::SirenOff:
        vehicle.siren = orders.cab.sirenOrdered = command.action == Action::SirenOn;
        return orders.note(vehicle.siren ? Why::SirenOn : Why::SirenOff);
    case Action::Pin:
    case Action::Unpin:
        world.lod.records[slot].pinnedByUser = command.action == Action::Pin;
        return orders.note(command.action == Action::Pin ? Why::PinnedByUser : Why::Unpinned);
    case Action::SetHandling:
        return orders.setHandling();
    case Action::ClearHandling:
        vehicle.handling = {};
        return orders.note(Why::HandlingCleared);
    case Action::SeamFault:
        return orders.injectFault();
    case Action::SetTier:
        return orders.setTier();
    default:
        if (isTimed(command.action)) {
            return orders.act();
        }
        if (isMission(command.action)) {
            return orderMission(assets, world, slot, command, target, events);
        }
        if (isForCabin(command.action)) {
            return orderCabin(orders.people, slot, command);
        }
        events.emit(EventKind::Refusal, vehicle.id, Why::OrderNotForIt);
    }
}

}  // namespace backlot
