#include "core/driving/avoidance/leader.h"

#include "core/map/sweep.h"

namespace backlot {
namespace {

/// The nearest vehicle on a turn, or on another from the same lane while it is still in the way.
const Occupant* leaderOnTurn(const DriveContext& ctx, LaneIndex turn, float nose) {
    const Lane& from = ctx.map.lanes[ctx.map.lanes[turn].from];
    const Occupant* nearest = nullptr;
    for (LaneIndex other = from.firstNext; other < from.firstNext + from.nextCount; ++other) {
        const Occupant* occupant = firstBeyond(ctx, other, nose);
        if (!occupant || (nearest && nearest->tail <= occupant->tail)) {
            continue;
        }
        const Junction& junction = ctx.map.junctions[from.junction];
        // One that is longer than its class is clear that much later.
        const Chassis chassis = chassisOf(occupant->size);
        const float axle = std::min(occupant->nose, occupant->tail + static_cast<float>(chassis.length)) -
                           static_cast<float>(chassis.overhang);
        if (other == turn || axle < junction.clearAt(other, occupant->size, turn, ctx.type.size)) {
            nearest = occupant;
        }
    }
    return nearest;
}

}  // namespace

Leader findLeader(const DriveContext& ctx, double from, double until) {
    double laneStart = ctx.route.laneStart;
    for (std::size_t i = 0; i < ctx.route.count && laneStart < until; ++i) {
        const LaneIndex index = ctx.route.lanes[i];
        const Lane& lane = ctx.map.lanes[index];
        const auto nose = static_cast<float>(from - laneStart);
        const Occupant* occupant =
            lane.isTurn() ? leaderOnTurn(ctx, index, nose) : firstBeyond(ctx, index, nose);
        if (occupant) {
            return {occupant, laneStart};
        }
        laneStart += lane.length;
    }
    return {};
}

}  // namespace backlot
