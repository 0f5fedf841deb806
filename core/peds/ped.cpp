#include "core/peds/ped.h"

namespace backlot {
namespace {

constexpr Field kPostureFields[] = {
    FIELD(Posture, vehicle, "What carries its body; none while it walks"),
    FIELD(Posture, along, Unit::Metres, "How far it has climbed"),
    FIELD(Posture, from, "The seat in which it still belongs; -1 for outside"),
    FIELD(Posture, to, "The seat that it climbs to; -1 for outside"),
    FIELD(Posture, door, "The door that it climbs through"),
    FIELD(Posture, returning, "Its climb was broken off, and it is going back"),
};

constexpr Field kFootpathFields[] = {
    FIELD(Footpath, points, Unit::Metres, "The next corners"),
    FIELD(Footpath, goal, Unit::Metres, "Where it should lead"),
    FIELD(Footpath, takeOff, Unit::Metres, "The start of its next link"),
    FIELD(Footpath, landing, Unit::Metres, "And the end"),
    FIELD(Footpath, headwayFrom, Unit::Metres, "Where it was when it last made headway"),
    FIELD(Footpath, beyond, Unit::Metres, "Its length beyond the corners that are kept"),
    FIELD(Footpath, headwayAt, Unit::Frame, "When that was"),
    FIELD(Footpath, count, "Corners in use"),
    FIELD(Footpath, kind, "How it was found"),
    FIELD(Footpath, reaches, "It leads all the way to the goal"),
    FIELD(Footpath, hasLink, "Its corners lead to an off-mesh link"),
    PADDING(Footpath, padding),
};

constexpr Field kVerdictFields[] = {
    FIELD(DoorVerdict, because, "Why it was chosen, passed over or rejected"),
    FIELD(DoorVerdict, clearance, Unit::Metres,
          "From the body to the nearest wall or vehicle beside the door"),
    FIELD(DoorVerdict, walk, Unit::Metres, "To its entry point; 0 if that was not measured"),
};

constexpr Field kPedFields[] = {
    FIELD(Ped, id, "Which ped this is"),
    FIELD(Ped, position, Unit::Metres, "Its centre, on the surface beneath it"),
    FIELD(Ped, landing, Unit::Metres, "The end of the link that it last took"),
    FIELD(Ped, forward, "Unit vector the way that it faces"),
    FIELD(Ped, speed, Unit::MetresPerSecond, "Its own, or that of the vehicle in which it sits"),
    FIELD(Ped, tasks, "The stack that moves its body, in the pool; -1 for none"),
    FIELD(Ped, posture, "Where its body is in a vehicle"),
    FIELD(Ped, vehicle, "Its copy of the vehicle's record: the vehicle in which it sits"),
    FIELD(Ped, seat, "And the seat; -1 for none"),
    FIELD(Ped, fake, "It is only a token in the seat of a vehicle outside the real tier"),
    FIELD(Ped, givesWay, "Nobody chose where it stands, so it steps aside for traffic"),
    FIELD(Ped, lateResult, "An injected fault hands it an old result in this frame"),
    FIELD(Ped, wanted, "Its wanted level, by which the police choose their tactics"),
    FIELD(Ped, onLink, "It is crossing an off-mesh link, which it finishes whatever it is told"),
    PADDING(Ped, padding),
    FIELD(Ped, restsUntil, Unit::Frame, "When it tries again after an interruption"),
    FIELD(Ped, staleUntil, Unit::Frame, "Until when an injected fault excuses records that disagree"),
    FIELD(Ped, struckAt, Unit::Frame, "When a vehicle last struck it"),
    FIELD(Ped, doing, "What it is doing, or how its last task ended"),
    FIELD(Ped, path, "Its walk"),
    FIELD(Ped, doorsOf, "The vehicle among whose doors it last chose"),
    FIELD(Ped, doors, "What it made of each"),
    FIELD(Ped, intent, "What it wants of a vehicle"),
    FIELD(Ped, step, "Its latest pass through the relation pipeline"),
    FIELD(Ped, lastEnded, "The last pass of the latest task that has ended"),
};

}  // namespace

DESCRIBE_RECORD(Posture, kPostureFields);
DESCRIBE_RECORD(Footpath, kFootpathFields);
DESCRIBE_RECORD(DoorVerdict, kVerdictFields);
DESCRIBE_RECORD(Ped, kPedFields);

double Footpath::lengthFrom(Vec2 position) const {
    double length = beyond;
    for (const Vec2 point : std::span(points).first(count)) {
        length += glm::distance(position, point);
        position = point;
    }
    return length;
}

bool DoorVerdict::isChosen() const {
    return because.reason == Why::DoorChosen || because.reason == Why::DoorChosenToPass ||
           because.reason == Why::LeavesByDoor;
}

}  // namespace backlot
