#include "widgets/session/subject.h"

#include "core/schema/snapshot.h"

namespace backlot::ui {

const Vehicle* vehicleInQuestion(const Moment& moment, EntityId selected) {
    const World& world = *moment.world;
    if (const Ped* ped = world.people.find(selected)) {
        return world.findVehicle(ped->isOnFoot() ? ped->intent.source.vehicle : ped->posture.vehicle);
    }
    if (selected.kind() == EntityKind::Ped && selected.source() != kNamedPeds) {
        return world.findVehicle(MadePed::of(selected).vehicle);
    }
    const bool drives = selected.kind() == EntityKind::Vehicle || selected.kind() == EntityKind::Trailer;
    return drives ? world.findVehicle(selected.as(EntityKind::Vehicle)) : nullptr;
}

std::string briefOf(const Assets& assets, const DoorVerdict& verdict) {
    const Because& because = verdict.because;
    switch (because.reason) {
    case Why::DoorAtWall:
    case Why::DoorAtVehicle:
        return (because.other ? assets.nameOf(because.other) : "wall") + ", " +
               formatNumber(because.value, Unit::None) + " of " + formatNumber(because.limit, Unit::Metres);
    case Why::DoorBlockedByFault:
        return "blocked";
    case Why::DoorIsLocked:
        return "locked";
    case Why::DoorOutOfReach:
        return "out of reach";
    default:
        return "no way to the seat";
    }
}

}  // namespace backlot::ui
