#include "core/driving/traffic/exit_room.h"

#include "core/driving/traffic/congestion.h"

namespace backlot {

float queueLength(double length, SizeClass size, const DrivingTuning& tuning) {
    return static_cast<float>(length) + tuning.standingGap + (size == SizeClass::Large ? 2.0F : 0.0F);
}

float roomOn(const Surroundings& around, LaneIndex index, float enough) {
    const Map& map = around.rules.map;
    // The first in a queue leaves less at the line than the others leave between them.
    const float atLine = around.tuning.standingGap - 0.5F;
    float room = 0;  // at the start of the lane in hand
    for (std::size_t hops = 0; hops < Route::kWindow; ++hops) {
        const Lane& lane = map.lanes[index];
        const bool goesOn = lane.nextCount == 1 && !map.lanes[lane.firstNext].needsLease;
        for (const Occupant& occupant : around.occupancy.on(index)) {
            if (room + occupant.tail >= enough || occupant.presence >= Presence::Parked) {
                return room + occupant.tail;
            }
            // One whose tail is here and whose axle is further on is counted there, or is leaving.
            if (occupant.leasedLine < lane.length - 0.1F && occupant.nose < lane.length + 1) {
                room -= queueLength(occupant.nose - occupant.tail, occupant.size, around.tuning);
            }
        }
        room += lane.length;
        if (lane.isExit || room >= enough) {
            return enough;
        }
        if (!goesOn) {
            return room + atLine;
        }
        index = lane.firstNext;
    }
    return room;
}

const Occupant* lastBeyond(const Surroundings& around, LaneIndex index) {
    for (std::size_t hops = 0; hops < Route::kWindow && index != kNoLane; ++hops) {
        if (const auto occupants = around.occupancy.on(index); !occupants.empty()) {
            return &occupants.front();
        }
        index =
            around.rules.map.lanes[index].nextCount == 1 ? around.rules.map.lanes[index].firstNext : kNoLane;
    }
    return nullptr;
}

LaneIndex turnWithRoom(const Surroundings& around, const VehicleType& type, LaneIndex full) {
    const Map& map = around.rules.map;
    const Lane& from = map.lanes[map.lanes[full].from];
    const float needed = queueLength(type, around.tuning);
    LaneIndex best = kNoLane;
    float bestEase = 0;
    for (LaneIndex turn = from.firstNext; turn < from.firstNext + from.nextCount; ++turn) {
        const LaneIndex exit = map.lanes[turn].firstNext;
        const float ease = easeOf(around.state.congestion, exit);
        if (exit != map.lanes[full].firstNext && map.lanes[turn].roams.has(type.size) && ease > bestEase &&
            !around.isClosed(map.lanes[exit]) && roomOn(around, exit, needed) >= needed) {
            best = turn;
            bestEase = ease;
        }
    }
    return best;
}

}  // namespace backlot
