#include "core/world/ped_orders.h"

#include "core/peds/boarding/doors.h"
#include "core/peds/boarding/faults.h"
#include "core/peds/boarding/posture.h"
#include "core/peds/boarding/script_protocol.h"
#include "core/peds/boarding/seat_authority.h"
#include "core/peds/occupants.h"
#include "core/peds/ped_system.h"
#include "core/world/task_list.h"

namespace backlot {
namespace {

/// One ped's orders.
struct PedOrders {
    const Assets& assets;
    const People& people;
    EntityId id;
    const Command& command;

    void note(const Because& because) const { people.events.emit(EventKind::Order, id, because); }
    void refuse(const Because& because) const { people.events.emit(EventKind::Refusal, id, because); }

    void report(const ScriptAnswer& answer) const {
        people.events.emit(answer.isRefusal() ? EventKind::Refusal : EventKind::Order, id, answer.because)
            .state = static_cast<std::uint8_t>(answer.status);
    }

    EntityId vehicle() const { return assets.idOf(command.vehicle).value_or(EntityId()); }

    void request(PedTask task, const Because& cause) const {
        const int seat =
            task == PedTask::Exit ? kNoSeat : command.seat.value_or(task == PedTask::Enter ? 0 : kNoSeat);
        report(requestTask(people, {.ped = id,
                                    .identity = scriptTask(task, command.priority.value_or(0), cause.other),
                                    .cause = cause.withSeat(std::max(seat, 0)),
                                    .pace = static_cast<float>(command.speed.value_or(0)),
                                    .seat = static_cast<std::int8_t>(std::min(seat, kHighestSeatAsked)),
                                    .fallback = command.fallback,
                                    .force = command.force}));
    }

    void end(Ending ending) const {
        if (!command.vehicle.empty() && !vehicle()) {
            return report({ScriptStatus::InvalidVehicle, Why::NotAVehicle});
        }
        const ScriptAnswer answer = endTasks(people, id, ending, vehicle());
        report(answer);
        if (!answer.isRefusal()) {
            Ped& ped = *people.state.find(id);
            const PedSlot* shown = people.state.slotTagged(id, ped.step.task.tag);
            ped.step.script = shown && shown->hasEnded() ? answer.status : ped.step.script;
        }
    }

    void walk(const Ped& ped, const Place& target) const {
        const Because cause(Why::OrderedToWalk, {}, glm::distance(Vec2(ped.position), target.at));
        note(cause);
        people.addSlot({.ped = id,
                        .identity = scriptTask(PedTask::WalkTo, command.priority.value_or(0)),
                        .cause = cause,
                        .target = {target.at, target.z.value_or(0)},
                        .pace = static_cast<float>(command.speed.value_or(0)),
                        .targetHasHeight = target.z.has_value()});
    }

    void preEmpt() const {
        const Because cause(Why::Startled, {}, command.seconds);
        note(cause);
        people.addSlot(
            {.ped = id,
             .identity = eventTask(PedTask::Flinch, command.priority.value_or(kStartlePriority), id),
             .cause = cause,
             .seconds = static_cast<float>(command.seconds)});
    }

    /// Its task begins again from where it lands.
    void teleport(Ped& ped, const Workers& workers, const Place& target) const {
        const Because because(Why::Teleported, {}, glm::distance(Vec2(ped.position), target.at));
        note(because);
        people.stopMotion(ped, because);
        unseatPed(people, ped);
        backOff(people.state, ped);
        Street street(*assets.level, workers, people);
        putOnGround(street, ped, target);
        ped.givesWay = false;
        ped.doing = because;
    }

    void inject(Ped& ped) const {
        if (command.action == Action::Interrupt) {
            if (ped.tasks < 0) {
                return refuse(Why::NothingToInterrupt);
            }
            note(Why::Interrupted);
            interruptMotion(people, ped, Why::Interrupted);
        } else if (command.action == Action::LateResult) {
            note(Why::LateResult);
            ped.lateResult = true;
        } else if (const Because made = makeStale(people, ped, command.record)) {
            note(made);
        } else {
            refuse(Why::NothingToMakeStale);
        }
    }
};

/// An order may name a driver that is only a token so far.
void makeReal(const People& people, EntityId id) {
    if (id.source() == kNamedPeds || people.state.find(id)) {
        return;
    }
    const std::vector<Vehicle>& vehicles = people.fleet.vehicles;
    if (const auto found = std::ranges::find(vehicles, MadePed::of(id).vehicle, &Vehicle::id);
        found != vehicles.end()) {
        openCabin(people, found - vehicles.begin());
    }
}

}  // namespace

People peopleOf(const Assets& assets, World& world, EventSink& events) {
    return {world.people, world.fleet(), assets.setup.vehicleTypes, allTasks(), events};
}

void placePeds(const Assets& assets, World& world, const Workers& workers, EventSink& events) {
    const People people = peopleOf(assets, world, events);
    for (std::uint32_t index = 0; index < assets.setup.peds.size(); ++index) {
        const Ped& ped = addPed(people, {.id = {EntityKind::Ped, kNamedPeds, index},
                                         .forward = directionOf(assets.setup.peds[index].heading),
                                         .wanted = assets.setup.peds[index].wanted});
        events.emit(EventKind::Spawned, ped.id, Why::PlacedByScene);
    }
    for (std::uint32_t slot = 0; slot < assets.setup.vehicles.size(); ++slot) {
        const VehicleSetup& placed = assets.setup.vehicles[slot];
        world.driving.cabs[slot].namedDriver = !placed.driver.empty();
        for (int seat = 0; seat <= std::ssize(placed.passengers); ++seat) {
            if (const std::string& name = seat == 0 ? placed.driver : placed.passengers[seat - 1];
                !name.empty()) {
                Cabin& cabin = openCabin(people, slot);
                Ped& ped = *people.state.find(assets.ids.at(name));
                seatPed(people, cabin, ped, seat, Arrives::ByFiat);
                carry(people, cabin, ped);
                ped.speed = world.vehicles[slot].speed;
                ped.fake = world.vehicles[slot].tier != Tier::Real;
            }
        }
    }
    Street street(*assets.level, workers, people);
    for (Ped& ped : world.people.peds) {
        if (ped.isOnFoot()) {
            putOnGround(street, ped, assets.setup.peds[ped.id.serial()].at.value_or(Place{assets.focus}));
        }
    }
    swapOccupants(people);
}

void orderPed(const Assets& assets, const People& people, const Workers& workers, EntityId id,
              const Command& command, const Place& target) {
    const PedOrders orders{assets, people, id, command};
    makeReal(people, id);
    Ped* ped = people.state.find(id);
    if (!ped) {
        return orders.report({ScriptStatus::InvalidPed, Why::ActorAbsent});
    }
    switch (command.action) {
    case Action::WalkTo:
        return orders.walk(*ped, target);
    case Action::Enter:
        return orders.request(PedTask::Enter, {Why::OrderedToEnter, orders.vehicle()});
    case Action::Exit:
        return orders.request(PedTask::Exit, Why::OrderedToExit);
    case Action::Shuffle:
        return orders.request(PedTask::Shuffle, Why::OrderedToShuffle);
    case Action::Cancel:
        return orders.end(Ending::Cancel);
    case Action::Complete:
        return orders.end(Ending::Complete);
    case Action::Reject:
        return orders.end(Ending::Reject);
    case Action::Preempt:
        return orders.preEmpt();
    case Action::Interrupt:
    case Action::LateResult:
    case Action::MakeStale:
        return orders.inject(*ped);
    case Action::SetWanted: {
        const double level = std::round(std::clamp(command.value, 0.0, 255.0));
        return orders.note(
            {Why::WantedSet, {}, level, 1.0 * std::exchange(ped->wanted, static_cast<int>(level))});
    }
    case Action::Remove:
        return removePed(people, id, Why::RemovedByOrder);
    case Action::Teleport:
        return orders.teleport(*ped, workers, target);
    default:
        return orders.refuse(Why::OrderNotForIt);
    }
}

}  // namespace backlot
