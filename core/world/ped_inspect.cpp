#include "core/world/ped_inspect.h"

#include "core/world/boarding_report.h"
#include "core/world/task_inspect.h"

#include <fmt/core.h>

namespace backlot {
namespace {

Value orAbsent(EntityId id) {
    return id ? Value(id) : Value();
}

Value seatValue(int seat) {
    return seat == kNoSeat ? Value() : Value(std::int64_t{seat});
}

std::string phrase(const Assets& assets, const Because& because) {
    return phraseOf(because, [&](EntityId id) { return assets.nameOf(id); });
}

/// A reason as a keyword for conditions, in words for people, and its other party as a link.
void addReason(const Assets& assets, Snapshot& snapshot, const std::string& prefix, const Because& because) {
    snapshot.add(prefix + "reason", because ? Value(Keyword{keyOf(because.reason)}) : Value(), "Why");
    snapshot.add(prefix + "why", because ? Value(phrase(assets, because)) : Value(), "The same in words");
    snapshot.add(prefix + "other", orAbsent(because.other), "Whom or what the reason speaks of");
}

Snapshot identityOf(const Assets& assets, const Ped& ped) {
    const std::string name = assets.nameOf(ped.id);
    Snapshot identity{"identity"};
    identity.add("name", name, "The id by which scripts and conditions know it");
    identity.add("made", !ped.isNamed(), "The run made it for a vehicle");
    identity.add("player", name == assets.setup.player, "The scene names it as the player");
    identity.add("wanted", std::int64_t{ped.wanted}, "Its wanted level");
    return identity;
}

Snapshot occupancyOf(const Ped& ped) {
    Snapshot occupancy{"occupancy"};
    occupancy.add("vehicle", orAbsent(ped.vehicle),
                  "Its own copy of the record: the vehicle in which it sits");
    occupancy.add("seat", seatValue(ped.seat), "And the seat");
    occupancy.add("stale",
                  ped.seat != ped.posture.from || (ped.isSeated() && ped.vehicle != ped.posture.vehicle),
                  "That copy is not where its body is");
    occupancy.add("fake", ped.fake, "It is only a token, as its vehicle is outside the real tier");
    occupancy.add("climbing", ped.posture.isClimbing(), "Its body is between two seats, or in a doorway");
    occupancy.add("climbs_back", ped.posture.returning, "That climb was broken off");
    return occupancy;
}

Snapshot tasksOf(const Assets& assets, const World& world, const Ped& ped) {
    const std::span<const PedSlot> slots = world.people.slotsOf(ped.id);
    Snapshot tasks{"tasks"};
    tasks.add("root", slots.empty() ? Value() : Keyword{keyOf(slots[0].identity.task)},
              "The task in its first slot");
    tasks.add("count", std::ssize(slots), "Tasks that run or wait");
    addReason(assets, tasks, "", ped.doing);
    for (std::size_t i = 0; i < slots.size(); ++i) {
        const std::string prefix = fmt::format("slot_{}_", i + 1);
        tasks.add(prefix + "lifecycle", Keyword{keyOf(slots[i].lifecycle)},
                  "Whether it waits, runs or has ended");
        tasks.addFields(TaskIdentity::kType, &slots[i].identity, prefix);
    }
    return tasks;
}

Snapshot intentOf(const Assets& assets, const BoardingIntent& own) {
    Snapshot intent{"intent"};
    intent.add("state", Keyword{keyOf(own.state)},
               "Rejected: the system said no. Aborted: whoever asked withdrew");
    intent.add("kind", Keyword{keyOf(own.kind)}, "A change of seats is an Enter on the same vehicle");
    intent.add("serial", std::int64_t{own.serial}, "Rises with each new intent of this ped");
    intent.add("revision", std::int64_t{own.revision}, "Rises with each change of this intent");
    intent.add("since", std::int64_t{own.since}, Unit::Frame, "When it entered its state");
    intent.add("vehicle", orAbsent(own.source.vehicle), "The vehicle that it concerns");
    intent.add("seat", seatValue(own.seat), "The seat wanted");
    intent.add("tag", std::int64_t{own.source.tag}, "Of the task that it was made from");
    addReason(assets, intent, "", own.because);
    return intent;
}

Snapshot passOf(std::string name, const Assets& assets, const Ped& ped, const StepResult& step) {
    const Diagnosis diagnosis = diagnose(step);
    Snapshot pass{std::move(name)};
    pass.add("outcome", Keyword{keyOf(step.outcome)}, "How the pass through the relation pipeline ended");
    pass.add("at", std::int64_t{step.at}, Unit::Frame, "When it ran");
    pass.add("finding", Keyword{keyOf(diagnosis.finding)}, "Its detail, folded into one word");
    pass.add("origin", Keyword{keyOf(diagnosis.origin)}, "The stage in which that arose");
    pass.add("caller_has_work", diagnosis.callerHasWork, "Nothing more happens unless the caller acts");
    pass.add("script", Keyword{keyOf(step.script)}, "The script protocol's latest status for the task");
    addReason(assets, pass, "", step.because);
    for (const StageReport& stage : stagesOf(assets, ped.id, step)) {
        pass.add(keyOf(stage.stage), Keyword{keyOf(stage.state)}, "Whether the pass got through this stage");
        pass.add(keyOf(stage.stage) + "_result", stage.result.empty() ? Value() : stage.result,
                 "What it answered");
    }
    pass.addFields(StepChanges::kType, &step.changed, "changed_");
    return pass;
}

Snapshot gatesOf(const Assets& assets, const Ped& ped) {
    Snapshot gates{"gates"};
    for (const StageReport& stage : stagesOf(assets, ped.id, ped.step)) {
        for (const GateReport& gate : stage.gates) {
            gates.add(gate.key, Keyword{keyOf(gate.state)}, "Whether its latest pass got through this gate");
            if (!gate.compared.empty()) {
                gates.add(gate.key + "_compared", gate.compared, "What the gate looked at");
            }
        }
    }
    return gates;
}

Snapshot doorChoiceOf(const Assets& assets, const Ped& ped) {
    const auto* const chosen = std::ranges::find_if(ped.doors, &DoorVerdict::isChosen);
    Snapshot choice{"door_choice"};
    choice.add("vehicle", orAbsent(ped.doorsOf), "The vehicle among whose doors it last chose");
    choice.add("door", chosen != ped.doors.end() ? Value(Keyword{keyOf(chosen->because.door())}) : Value(),
               "Its choice");
    choice.add("way", Keyword{keyOf(ped.path.kind)}, "How the path that it is walking was found");
    for (std::size_t place = 0; place < kDoorPlaces; ++place) {
        if (const DoorVerdict& verdict = ped.doors[place]; verdict.because) {
            const std::string prefix = keysOf<DoorPlace>()[place] + "_";
            addReason(assets, choice, prefix, verdict.because);
            choice.add(prefix + "clearance", double{verdict.clearance}, Unit::Metres,
                       "From the body to the nearest wall or vehicle beside the door, up to 1.5 m");
        }
    }
    return choice;
}

}  // namespace

std::vector<Snapshot> inspectPed(const Assets& assets, const World& world, const Ped& ped) {
    std::vector<Snapshot> snapshots{identityOf(assets, ped), occupancyOf(ped), tasksOf(assets, world, ped)};
    if (ped.tasks >= 0) {
        addTaskSnapshots(world.tasks.stacks[ped.tasks], world.frame, snapshots);
    }
    snapshots.insert(snapshots.end(),
                     {intentOf(assets, ped.intent), passOf("boarding", assets, ped, ped.step),
                      gatesOf(assets, ped), doorChoiceOf(assets, ped),
                      passOf("last_ended", assets, ped, ped.lastEnded)});
    return snapshots;
}

Because reasonOf(const Ped& ped) {
    if (ped.onLink) {
        return {Why::CrossesLink, {}, glm::distance(ped.position, ped.landing)};
    }
    if (ped.doing) {
        return ped.doing;
    }
    return ped.isSeated() ? Because(Why::TakesSeat, ped.posture.vehicle).withSeat(ped.posture.from)
                          : Why::StandsIdle;
}

std::string pedStatus(const Assets& assets, const Ped& ped) {
    const BoardingIntent& intent = ped.intent;
    if (!ped.doing || ped.onLink) {
        return phrase(assets, reasonOf(ped));
    }
    const Because wish =
        intent.seat == kNoSeat
            ? Because(intent.kind == IntentKind::Exit ? Why::WantsOut : Why::WantsAnotherSeat,
                      intent.source.vehicle)
            : Because(Why::WantsSeat, intent.source.vehicle).withSeat(intent.seat);
    return intent.inFlight() && ped.doing.reason != wish.reason
               ? phrase(assets, wish) + ", and " + phrase(assets, ped.doing)
               : phrase(assets, ped.doing);
}

Cabin cabinAsSeen(const Assets& assets, const World& world, const Vehicle& vehicle) {
    if (const Cabin* cabin = world.people.cabinOf(vehicle.id)) {
        return *cabin;
    }
    Cabin cabin{.vehicle = vehicle.id,
                .slot = world.slotOf(vehicle),
                .seatCount =
                    static_cast<std::uint8_t>(assets.setup.vehicleTypes[vehicle.type].layout.seatCount())};
    if (const Cab& cab = world.driving.cabs[cabin.slot]; cab.authority.hasDriver) {
        cabin.seats[kDriverSeat].occupant = MadePed{vehicle.id, false, cab.driverNumber}.id();
    }
    return cabin;
}

void addSeats(const Assets& assets, const World& world, const Vehicle& vehicle, Snapshot& seats) {
    const Cabin cabin = cabinAsSeen(assets, world, vehicle);
    const bool driven = world.driving.cabs[cabin.slot].authority.hasDriver;
    seats.add(
        "driver",
        Keyword{!driven                      ? "empty"
                : vehicle.tier == Tier::Real ? "ped"
                                             : "token"},
        "A token is a fake occupant, which counts as a driver. A ped counts only if both records agree");
    seats.add("occupied",
              std::ranges::count_if(cabin.seats, [](const Seat& seat) { return !!seat.occupant; }),
              "Seats that the vehicle's record has someone in");
    seats.add("serial", std::int64_t{cabin.serial}, "Rises with each change of who sits where");
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        seats.add(fmt::format("seat_{}", seat),
                  cabin.seats[seat].outOfUse && !cabin.seats[seat].occupant
                      ? Keyword{"out_of_use"}
                      : orAbsent(cabin.seats[seat].occupant),
                  "Who sits in it");
    }
}

void addSeatReservations(const Assets& assets, const World& world, const Vehicle& vehicle,
                         Snapshot& reservations) {
    const Cabin cabin = cabinAsSeen(assets, world, vehicle);
    reservations.add(
        "seats",
        std::ranges::count_if(cabin.seats, [](const Seat& seat) { return !!seat.reservation.holder; }),
        "Seats that someone is about to take");
    for (int seat = 0; seat < cabin.seatCount; ++seat) {
        if (const Seat& own = cabin.seats[seat]; own.reservation.holder) {
            const std::string key = fmt::format("seat_{}", seat);
            reservations.add(key, own.reservation.holder, "Who has it reserved");
            reservations.add(key + "_since", std::int64_t{own.reservation.since}, Unit::Frame,
                             "When it was reserved");
            reservations.add(key + "_in_passing", own.inPassing, "The holder only passes through it");
        }
    }
}

void addDoors(const Assets& assets, const World& world, const Vehicle& vehicle, Snapshot& doors) {
    const Cabin cabin = cabinAsSeen(assets, world, vehicle);
    doors.add("open", std::ranges::count_if(cabin.doors, [](const Door& door) { return door.open > 0; }),
              "Doors that are not shut");
    for (const DoorPlan& plan : assets.setup.vehicleTypes[vehicle.type].layout.doors) {
        const Door& door = cabin.door(plan.place);
        const std::string& key = keyOf(plan.place);
        doors.add(key, Keyword{keyOf(door.state)}, "Whether it is shut, open or moving");
        doors.add(key + "_angle", door.angle(), Unit::Degrees, "By which it stands out from the body");
        doors.add(key + "_holder", orAbsent(door.holder), "The one ped that may pass through it");
        doors.add(key + "_locked", door.locked, "It does not open from outside");
        doors.add(key + "_blocked", door.blocked, "An injected fault blocks it");
    }
}

}  // namespace backlot
