#include "core/driving/traffic/holders.h"

#include "core/driving/traffic/exit_room.h"
#include "core/driving/traffic/zipping.h"
#include "core/map/sweep.h"

namespace backlot {

Holders::Holders(const Surroundings& around, Fleet fleet, const TurnTable& turns, Frame now, Scratch& scratch)
    : around_(around), map_(around.rules.map), fleet_(fleet), turns_(turns), now_(now), first_(scratch.first),
      next_(scratch.next) {
    first_.assign(map_.junctions.size(), -1);
    next_.clear();
    for (const Lease& lease : fleet_.state.leases) {
        enlist(lease);
    }
}

void Holders::add(const Lease& lease) {
    fleet_.state.leases.push_back(lease);
    enlist(lease);
}

void Holders::enlist(const Lease& lease) {
    const auto index = static_cast<std::int32_t>(next_.size());
    next_.push_back(std::exchange(first_[turns_.junctionOf(lease.turn)], index));
}

float Holders::clearAt(LaneIndex turn, const VehicleType& type, LaneIndex otherTurn,
                       const VehicleType& otherType) const {
    const Lane& lane = map_.lanes[turn];
    if ((type.trailer >= 0 && lane.direction != TurnDirection::Straight) ||
        (otherType.trailer >= 0 && map_.lanes[otherTurn].direction != TurnDirection::Straight)) {
        return lane.length + static_cast<float>(type.tail());
    }
    return map_.junctions[lane.junction].clearAt(turn, type.size, otherTurn, otherType.size) +
           static_cast<float>(type.towedLength);
}

float Holders::queueLengthOf(std::uint32_t slot) const {
    return queueLength(typeOf(slot), around_.tuning);
}

Because Holders::checkExit(const JunctionRequest& request, float promised) const {
    const Lane& turn = map_.lanes[request.turn];
    for (std::int32_t i = first_[turn.junction]; i >= 0; i = next_[i]) {
        const Lease& lease = fleet_.state.leases[i];
        const Lane& theirs = map_.lanes[lease.turn];
        const bool arrived = fleet_.vehicles[lease.slot].preview.distance - lease.lineAt > theirs.length;
        const bool passesOn = fleet_.state.routes[lease.slot].leasedLine > lease.lineAt + theirs.length;
        if (theirs.firstNext == turn.firstNext && !arrived && !passesOn) {
            promised += queueLengthOf(lease.slot);
        }
    }
    const float needed = queueLengthOf(request.slot);
    const float room = roomOn(around_, turn.firstNext, promised + needed) - promised;
    // An empty lane takes one vehicle however short it is: otherwise none would ever enter.
    const bool empty = promised == 0 && around_.occupancy.on(turn.firstNext).empty() &&
                       room >= map_.lanes[turn.firstNext].length;
    return room > needed - 0.01F || empty
               ? Because()
               : Because(Why::ExitFull, junctionId(turn.junction), std::max(room, 0.0F), needed);
}

bool Holders::follows(LaneIndex turn, LaneIndex other) const {
    return map_.lanes[turn].from == map_.lanes[other].from &&
           map_.lanes[other].direction != TurnDirection::Back;
}

bool Holders::queuesFor(const Lease& lease, LaneIndex turn) const {
    const Lane& held = map_.lanes[lease.turn];
    return held.firstNext == map_.lanes[turn].from &&
           fleet_.vehicles[lease.slot].preview.distance - lease.lineAt >
               held.length + typeOf(lease.slot).tail() - 1;
}

double Holders::progressOf(const Lease& lease) const {
    const VehicleType& type = typeOf(lease.slot);
    const Chassis longest = chassisOf(type.size);
    const double progress = fleet_.vehicles[lease.slot].preview.distance - lease.lineAt;
    const bool isOut = type.trailer < 0 && progress - type.tail() >= map_.lanes[lease.turn].length;
    return progress + (isOut ? std::max(longest.length - longest.overhang - type.tail(), 0.0) : 0);
}

Because Holders::checkLeases(const JunctionRequest& request) const {
    const std::int32_t junction = map_.lanes[request.turn].junction;
    Because passing;
    for (std::int32_t i = first_[junction]; i >= 0; i = next_[i]) {
        const Lease& lease = fleet_.state.leases[i];
        const double toGo =
            clearAt(lease.turn, typeOf(lease.slot), request.turn, typeOf(request.slot)) - progressOf(lease);
        if (toGo <= 0 || lease.slot == request.slot || follows(request.turn, lease.turn) ||
            queuesFor(lease, request.turn) || (passing && !stands(lease))) {
            continue;
        }
        Because refusal(Why::PathTaken, lease.owner, toGo);
        if (canZip(map_, request.turn, typeOf(request.slot), lease.turn, typeOf(lease.slot))) {
            refusal =
                fitsInWith(around_, request, lease) ? Because() : Because(Why::WaitsToMerge, lease.owner);
        }
        if (refusal && stands(lease)) {
            return refusal;
        }
        passing = passing ? passing : refusal;
    }
    return passing;
}

bool Holders::stands(const Lease& lease) const {
    constexpr Frame kAboutToMove = 3 * kFramesPerSecond;
    return fleet_.vehicles[lease.slot].preview.speed < kStanding && now_ - lease.since > kAboutToMove;
}

LaneIndex Holders::turnBlockedBy(EntityId holder, std::int32_t junction) const {
    for (std::int32_t i = first_[junction]; i >= 0; i = next_[i]) {
        if (const Lease& lease = fleet_.state.leases[i]; lease.owner == holder) {
            return stands(lease) ? lease.turn : kNoLane;
        }
    }
    return kNoLane;
}

}  // namespace backlot
