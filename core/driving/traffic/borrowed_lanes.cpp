#include "core/driving/traffic/borrowed_lanes.h"
#include "core/map/lane_fit.h"

namespace backlot {
namespace {

std::vector<BorrowedLane> borrowedBy(const RoadRules& rules, LaneIndex index, const VehicleType& type) {
    const Lane& turn = rules.map.lanes[index];
    if (type.trailer >= 0) {
        // Trailers are too rare for every turn of a map to be swept for them.
        const VehicleType& trailer = rules.types[type.trailer];
        const Towed towed{{trailer.length, trailer.width, trailer.wheelbase, trailer.overhang, 0},
                          type.wheelbase - type.hitch};
        const Chassis tractor{type.length, type.width, type.wheelbase, type.overhang, type.handling.lock};
        std::vector<Clash> ignored;
        return findClashes(rules.map, index, SizeClass::Large,
                           sweepTurn(rules.map.lanes, index, tractor, towed), ignored);
    }
    const auto first = rules.map.junctions[turn.junction].borrowed.begin() + turn.firstBorrowed;
    return {first, first + turn.borrowedCount};
}

}  // namespace

Intruder checkBorrowedLanes(const Surroundings& around, LaneIndex turn, const VehicleType& type) {
    const DrivingTuning& tuning = around.tuning;
    Intruder first;
    for (const BorrowedLane& borrowed : borrowedBy(around.rules, turn, type)) {
        for (const Occupant& there : around.occupancy.on(borrowed.lane)) {
            const float stopsAt = there.nose + stoppingDistance(there.speed, tuning);
            const bool reaches = !borrowed.arrives || std::max(stopsAt, there.leasedLine) > borrowed.from;
            if (reaches && there.tail < borrowed.to) {
                first.because = first.because ? first.because
                                              : Because(Why::PathTaken, there.id, borrowed.to - there.tail);
                first.anyStands = first.anyStands || there.speed < kStanding;
            }
        }
    }
    return first;
}

std::vector<Occupant> borrowedStretches(const RoadRules& rules, Fleet fleet) {
    constexpr float kShortOfLine = 0.2F;  // m, so that those behind do not ask for the junction
    std::vector<Occupant> stretches;
    for (const Lease& lease : fleet.state.leases) {
        // Ambient vehicles take no turn that borrows an arriving lane.
        if (lease.owner.source() == kAmbientVehicles || fleet.vehicles[lease.slot].id != lease.owner ||
            rules.types[fleet.vehicles[lease.slot].type].size != SizeClass::Large) {
            continue;
        }
        for (const BorrowedLane& borrowed :
             borrowedBy(rules, lease.turn, rules.types[fleet.vehicles[lease.slot].type])) {
            if (borrowed.arrives) {
                stretches.push_back({.lane = borrowed.lane,
                                     .slot = lease.slot,
                                     .nose = borrowed.to - kShortOfLine,
                                     .tail = borrowed.from,
                                     .id = lease.owner});
            }
        }
    }
    return stretches;
}

}  // namespace backlot
