#include "core/world/missions_step.h"

#include "core/peds/boarding/script_protocol.h"
#include "core/world/inspect.h"
#include "core/world/ped_orders.h"

namespace backlot {
namespace {

int wantedLevelOf(const World& world, EntityId entity) {
    int level = 0;
    for (const Ped& ped : world.people.peds) {
        level = ped.id == entity || (ped.isSeated() && ped.posture.vehicle == entity)
                    ? std::max<int>(level, ped.wanted)
                    : level;
    }
    return level;
}

Quarry quarryOf(const Assets& assets, const World& world, const Vehicle& vehicle) {
    const VehicleType& type = assets.setup.vehicleTypes[vehicle.type];
    // Previews have moved by now, and bodies have not.
    const double early = vehicle.tier != Tier::Real ? vehicle.speed * kFrameSeconds : 0;
    Footprint body = vehicle.footprint(type);
    body.centre = vehicle.pointAhead(-early);
    const Track track = type.hasWheels()
                            ? Track(assets.map, body, world.driving.routes[world.slotOf(vehicle)],
                                    vehicle.preview.distance - type.axleAhead())
                            : Track(body.centre, body.forward);
    return {.id = vehicle.id,
            .body = body,
            .track = track,
            .speed = vehicle.speed,
            .towedLength = type.towedLength,
            .mass = vehicle.handling.mass,
            .drives = type.hasWheels()};
}

}  // namespace

std::optional<Quarry> quarryOf(const Assets& assets, const World& world, const Mission& mission) {
    const std::optional<Pose> pose = poseOf(assets, world, mission.target);
    if (!pose) {
        return std::nullopt;
    }
    const Vehicle* vehicle = world.findVehicle(pose->vehicle ? pose->vehicle : pose->id);
    Quarry quarry = vehicle != nullptr
                        ? quarryOf(assets, world, *vehicle)
                        : Quarry{.id = pose->id,
                                 .body = {pose->position, pose->forward, pose->length / 2, pose->width / 2},
                                 .track = Track(pose->position, pose->forward),
                                 .speed = pose->speed};
    quarry.wanted = wantedLevelOf(world, quarry.id);
    quarry.isTouched = std::ranges::any_of(world.physics.contacts, [&](const Contact& contact) {
        return contact.second &&
               std::minmax({contact.first.as(EntityKind::Vehicle), contact.second.as(EntityKind::Vehicle)}) ==
                   std::minmax({mission.who, quarry.id});
    });
    quarry.place(world.vehicles[mission.slot]);
    return quarry;
}

void servePassengers(const Assets& assets, World& world, EventSink& events) {
    const People people = peopleOf(assets, world, events);
    for (Mission& mission : world.driving.missions) {
        mission.passengers = 0;
        for (const Ped& ped : world.people.peds) {
            const bool rides = ped.posture.vehicle == mission.who && ped.posture.from != kDriverSeat;
            const std::span<const PedSlot> slots = world.people.slotsOf(ped.id);
            const bool leaves = std::ranges::any_of(slots, [&](const PedSlot& slot) {
                return slot.cause.reason == Why::IsDroppedOff && slot.cause.other == mission.who &&
                       !slot.hasEnded();
            });
            mission.passengers += rides || leaves ? 1 : 0;
            if (rides && slots.empty() && mission.resolve.unloads) {
                const Because cause(Why::IsDroppedOff, mission.who);
                events.emit(EventKind::Notice, ped.id, cause);
                requestTask(people, {.ped = ped.id,
                                     .identity = scriptTask(PedTask::Exit, 0),
                                     .cause = cause,
                                     .keepsToKerb = true});
            }
        }
    }
}

}  // namespace backlot
