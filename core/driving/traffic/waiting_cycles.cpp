#include "core/driving/traffic/waiting_cycles.h"

#include "core/driving/avoidance/avoidance.h"
#include "core/driving/traffic/exit_room.h"

#include <map>

namespace backlot {
namespace {

constexpr Frame kPeriod = 2 * kFramesPerSecond;
constexpr Frame kStoodFor = 6 * kFramesPerSecond;
constexpr Frame kUrgentFor = 20 * kFramesPerSecond;
constexpr Frame kUrgentAtRed = 80 * kFramesPerSecond;  // It must last until the green.

bool isStopLight(Why answer) {
    return answer == Why::RedLight || answer == Why::AmberLight;
}

/// One that has missed a green counts at red too, or a ring through lights that take turns would never be
/// seen.
bool waitsForExit(const Surroundings& around, Fleet fleet, std::uint32_t slot, Frame now) {
    constexpr Frame kLongerThanARed = 60 * kFramesPerSecond;
    const Why answer = fleet.state.routes[slot].answer.reason;
    const auto& thought = fleet.state.thoughts[slot];
    if (thought.turn == kNoLane) {
        return false;
    }
    if (isStopLight(answer) && now - thought.movedAt > kLongerThanARed) {
        const VehicleType& type = around.rules.types[fleet.vehicles[slot].type];
        const float needed = queueLength(type, around.tuning);
        return roomOn(around, around.rules.map.lanes[thought.turn].firstNext, needed) < needed;
    }
    return answer == Why::ExitFull;
}

EntityId waitsFor(const Surroundings& around, Fleet fleet, std::uint32_t slot, Frame now) {
    const auto* avoidance =
        findTask<Avoidance>(around.rules.tasks, fleet.tasks.stacks[fleet.vehicles[slot].tasks]);
    if (avoidance && avoidance->limiter) {
        return avoidance->limiter.other;
    }
    if (waitsForExit(around, fleet, slot, now)) {
        const Occupant* last =
            lastBeyond(around, around.rules.map.lanes[fleet.state.thoughts[slot].turn].firstNext);
        return last ? last->id : EntityId();
    }
    return fleet.state.routes[slot].answer.other;
}

/// Whether a vehicle that stood on one of the turns would keep another from its own.
bool anyCross(const Map& map, Fleet fleet, std::span<const std::uint32_t> heads, std::uint32_t slot) {
    const LaneIndex turn = fleet.state.thoughts[slot].turn;
    return std::ranges::any_of(heads, [&](std::uint32_t head) {
        const LaneIndex other = fleet.state.thoughts[head].turn;
        return head != slot && map.lanes[other].junction == map.lanes[turn].junction &&
               map.junctions[map.lanes[turn].junction].clearAt(turn, SizeClass::Car, other, SizeClass::Car) !=
                   Junction::kNoConflict;
    });
}

void release(const Surroundings& around, Fleet fleet, std::span<const std::uint32_t> ring,
             EventSink& events) {
    const Frame now = events.frame();
    const auto isKnown = [&](std::uint32_t slot) { return fleet.state.routes[slot].urgentUntil > now; };
    if (!std::ranges::all_of(ring, isKnown)) {
        events.emit(
            EventKind::Notice, fleet.vehicles[ring.front()].id,
            {Why::WaitingCycle, fleet.vehicles[ring[1 % ring.size()]].id, static_cast<double>(ring.size())});
    }
    std::vector<std::uint32_t> heads;
    for (const std::uint32_t slot : ring) {
        Route& route = fleet.state.routes[slot];
        route.urgentUntil =
            std::max(route.urgentUntil, now + (isStopLight(route.answer.reason) ? kUrgentAtRed : kUrgentFor));
        if (waitsForExit(around, fleet, slot, now)) {
            heads.push_back(slot);
        }
    }
    for (const std::uint32_t slot : heads) {
        const VehicleType& type = around.rules.types[fleet.vehicles[slot].type];
        if (const LaneIndex turn = turnWithRoom(around, type, fleet.state.thoughts[slot].turn);
            turn != kNoLane) {
            fleet.state.routes[slot].detour = turn;
            return;
        }
    }
    for (const std::uint32_t slot : heads) {
        fleet.state.routes[slot].pushesOn = !anyCross(around.rules.map, fleet, heads, slot);
    }
}

}  // namespace

void breakWaitingCycles(const Surroundings& around, Fleet fleet, EventSink& events) {
    if (events.frame() % kPeriod != 0) {
        return;
    }
    struct Waiter {
        std::uint32_t slot;
        EntityId firstReachedFrom;
    };
    std::map<EntityId, Waiter> waiters;
    for (std::uint32_t slot = 0; slot < fleet.vehicles.size(); ++slot) {
        if (fleet.vehicles[slot].tasks >= 0 &&
            events.frame() - fleet.state.thoughts[slot].movedAt > kStoodFor) {
            waiters.emplace(fleet.vehicles[slot].id, Waiter{slot, {}});
        }
    }
    // Each waits for one other, so a walk ends in a ring, at one that moves, or where an earlier walk has
    // been.
    std::vector<std::uint32_t> walk;
    for (const auto& [start, ignored] : waiters) {
        walk.clear();
        auto at = waiters.find(start);
        for (; at != waiters.end() && !at->second.firstReachedFrom;
             at = waiters.find(waitsFor(around, fleet, walk.back(), events.frame()))) {
            at->second.firstReachedFrom = start;
            walk.push_back(at->second.slot);
        }
        if (at != waiters.end() && at->second.firstReachedFrom == start) {
            release(around, fleet, {std::ranges::find(walk, at->second.slot), walk.end()}, events);
        }
    }
}

}  // namespace backlot
