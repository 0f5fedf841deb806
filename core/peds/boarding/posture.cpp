#include "core/peds/boarding/posture.h"

#include "core/peds/boarding/doors.h"
#include "core/peds/walking/stride.h"

namespace backlot {
namespace {

void goBack(const Layout& layout, Cabin& cabin, Ped& ped) {
    Posture& posture = ped.posture;
    posture.along -= static_cast<float>((layout.aisle ? 3 : 1.6) * kFrameSeconds);  // m/s
    if (posture.along <= 0) {
        posture = ped.isSeated() ? Posture::between(cabin.vehicle, posture.from, posture.from) : Posture();
        letGoOfDoors(cabin, ped.id);
    }
}

void tendDoor(const People& people, Cabin& cabin, const Ped& ped) {
    const Layout& layout = people.layoutOf(cabin);
    Door& door = cabin.door(ped.posture.door);
    if (!isInDoorway(layout, ped.posture)) {
        letGoOfDoors(cabin, ped.id);
    } else if (door.open > 0 || (ped.posture.returning && layout.aisle && !ped.isSeated())) {
        keepOpen(door, *layout.door(ped.posture.door), door.holder ? door.holder : ped.id, people.now());
    }
}

}  // namespace

Passage passageOf(const Layout& layout, const Posture& posture) {
    return layout.passage(posture.from, posture.to, posture.door);
}

double toOutside(const Layout& layout, const Posture& posture) {
    return posture.to == kNoSeat ? passageOf(layout, posture).length() - posture.along : posture.along;
}

bool isInDoorway(const Layout& layout, const Posture& posture) {
    constexpr double kDoorway = 1.2;  // m
    return !layout.aisle || toOutside(layout, posture) < kDoorway;
}

void carry(const People& people, Cabin& cabin, Ped& ped) {
    const Layout& layout = people.layoutOf(cabin);
    const Vehicle& vehicle = people.vehicleOf(cabin);
    const Footprint body = people.footprintOf(cabin);
    const Posture& posture = ped.posture;
    if (posture.returning) {
        goBack(layout, cabin, ped);
        if (ped.isOnFoot()) {
            return;
        }
    }
    Vec2 local = ped.isSeated() ? layout.seats[posture.from] : Vec2(0);
    if (posture.isClimbing()) {
        constexpr double kLead = 0.35;  // m; it turns to the front as it comes to a seat
        const Passage passage = passageOf(layout, posture);
        local = passage.pointAt(posture.along);
        const Vec2 ahead = passage.pointAt(posture.along + (posture.returning ? -kLead : kLead));
        const bool walks = posture.door != DoorPlace::None || layout.aisle;
        const bool sits =
            posture.along == 0 || (posture.to != kNoSeat && posture.along + kLead > passage.length());
        turnTowards(ped, walks && !sits ? unitOr(body.toWorld(ahead) - body.toWorld(local), Vec2(ped.forward))
                                        : body.forward);
        if (posture.door != DoorPlace::None) {
            tendDoor(people, cabin, ped);
        }
    } else {
        ped.forward = vehicle.forward;
    }
    ped.position = {body.toWorld(local), vehicle.pointAhead(local.x).z};
}

}  // namespace backlot
