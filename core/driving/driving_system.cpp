#include "core/driving/driving_system.h"

#include "core/driving/control/by_hand.h"
#include "core/driving/manoeuvres/stop.h"
#include "core/driving/missions/mission_board.h"
#include "core/driving/moving.h"
#include "core/driving/reactions/heed_siren.h"
#include "core/driving/reactions/recover.h"
#include "core/driving/route/joining.h"
#include "core/driving/route/sidestep.h"
#include "core/driving/traffic/borrowed_lanes.h"
#include "core/driving/traffic/congestion.h"
#include "core/driving/traffic/waiting_cycles.h"
#include "core/driving/traffic/zipping.h"

namespace backlot {
namespace {

constexpr std::size_t kChunk = 512;  // vehicles

bool isStopping(const RoadRules& rules, Fleet fleet, const Vehicle& vehicle) {
    return vehicle.tasks < 0 || hasRoot<Stop>(rules.tasks, fleet.tasks.stacks[vehicle.tasks]);
}

bool wantsLane(const RoadRules& rules, Fleet fleet, const Vehicle& vehicle) {
    const TaskStack& stack = fleet.tasks.stacks[vehicle.tasks];
    const bool stopping = isStopping(rules, fleet, vehicle) || hasRoot<Recover>(rules.tasks, stack);
    // A body brakes where it is; the preview does better to brake along a lane.
    return rules.types[vehicle.type].hasWheels() && !hasRoot<ByHand>(rules.tasks, stack) &&
           vehicle.manoeuvre < Manoeuvre::OffRoad &&
           (!stopping || (vehicle.preview.speed > 0 && vehicle.tier != Tier::Real));
}

// Vehicles are stored in no order of place, so each one's lanes are a cache miss unless asked for early.
// These are inlined by force, since the compiler would drop a call that has no effect but prefetches. They
// ask for a fixed number of lanes, as a wrongly guessed end of a loop costs more than a prefetch of lane 0.

[[gnu::always_inline]] inline void prefetchOwnRecords(Fleet fleet, std::size_t slot) {
    constexpr std::size_t kLine = 64;  // bytes
    if (const std::int32_t tasks = fleet.vehicles[slot].tasks; tasks >= 0) {
        const auto* stack = reinterpret_cast<const char*>(&fleet.tasks.stacks[tasks]);
#pragma GCC unroll 6
        for (std::size_t line = 0; line < 6; ++line) {
            __builtin_prefetch(stack + line * kLine);
        }
    }
    __builtin_prefetch(&fleet.state.cabs[slot].authority);
    __builtin_prefetch(&fleet.state.cabs[slot].answer);
}

[[gnu::always_inline]] inline void prefetchPoint(const Map& map, Fleet fleet, std::size_t slot) {
    const Route& route = fleet.state.routes[slot];
    const Lane& lane = map.lanes[route.lanes[0]];
    const LanePoint* point =
        &lane.points[lane.locate(fleet.vehicles[slot].preview.distance - route.laneStart).first];
    __builtin_prefetch(point);
    __builtin_prefetch(&point[1].speedSquared);
}

[[gnu::always_inline]] inline void prefetchMover(const Map& map, Fleet fleet, std::size_t slot,
                                                 std::size_t end) {
    constexpr std::size_t kLead = 4;  // vehicles
    if (slot + 4 * kLead >= end || map.lanes.empty()) {
        return;
    }
    __builtin_prefetch(&fleet.state.routes[slot + 4 * kLead]);
    __builtin_prefetch(&fleet.state.routes[slot + 4 * kLead].lanes);
    __builtin_prefetch(&fleet.state.thoughts[slot + 4 * kLead].turn);
    const Lane& lane = map.lanes[fleet.state.routes[slot + 2 * kLead].lanes[0]];
    __builtin_prefetch(&lane);
    __builtin_prefetch(&lane.origin);
    prefetchPoint(map, fleet, slot + kLead);
}

[[gnu::always_inline]] inline void prefetchThinker(const Map& map, const LaneOccupancy& occupancy,
                                                   Fleet fleet, std::size_t slot, std::size_t end) {
    constexpr std::size_t kLead = 2;  // vehicles
    constexpr std::size_t kLanes = 3;
    if (slot + 4 * kLead >= end || map.lanes.empty()) {
        return;
    }
    const std::size_t last = slot + 4 * kLead;
    __builtin_prefetch(&fleet.vehicles[last]);
    __builtin_prefetch(&fleet.vehicles[last].tasks);
    __builtin_prefetch(&fleet.state.routes[last]);
    __builtin_prefetch(&fleet.state.routes[last].lanes[kLanes]);
    __builtin_prefetch(&fleet.state.thoughts[last].at);

    const Route& later = fleet.state.routes[slot + 2 * kLead];
    const Route& next = fleet.state.routes[slot + kLead];
    __builtin_prefetch(&map.lanes[later.lanes[0]].origin);
    prefetchOwnRecords(fleet, slot + kLead);
    prefetchPoint(map, fleet, slot + kLead);
#pragma GCC unroll 3
    for (std::size_t i = 0; i < kLanes; ++i) {
        __builtin_prefetch(&map.lanes[later.lanes[i]]);
        occupancy.expect(later.lanes[i]);
        const std::span<const Occupant> occupants = occupancy.on(next.lanes[i]);
        __builtin_prefetch(occupants.data());
        __builtin_prefetch(occupants.data() + occupants.size() / 2);
    }
}

/// Only one far vehicle in eight thinks, so its own records are not in the cache either.
[[gnu::always_inline]] inline void prefetchFarThinker(const Map& map, Fleet fleet, std::size_t slot,
                                                      std::size_t end, Frame now) {
    constexpr std::size_t kLead = 16;  // vehicles
    const auto thinks = [&](std::size_t later) {
        return later < end && fleet.state.thoughts[later].next <= now && fleet.vehicles[later].tasks >= 0;
    };
    if (const std::size_t later = slot + 2 * kLead; thinks(later)) {
        prefetchOwnRecords(fleet, later);
        __builtin_prefetch(&fleet.state.routes[later]);
        __builtin_prefetch(&fleet.state.routes[later].lanes[4]);
    }
    if (thinks(slot + kLead)) {
        const Route& route = fleet.state.routes[slot + kLead];
        for (std::size_t i = 0; i < std::min<std::size_t>(route.count, 5); ++i) {
            __builtin_prefetch(&map.lanes[route.lanes[i]]);
        }
        __builtin_prefetch(&map.lanes[route.lanes[0]].origin);
    }
}

}  // namespace

DrivingSystem::DrivingSystem(const RoadRules& rules, std::uint32_t ambientCount)
    : rules_(rules), ambient_(rules, ambientCount), objects_(findRoadObjects(rules.map)), turns_(rules.map) {}

/// All that reads or changes other vehicles, and so is done before any of them moves.
void DrivingSystem::prepare(Fleet fleet, const Workers& workers, EventSink& events) const {
    for (std::uint32_t slot = 0; slot < fleet.vehicles.size(); ++slot) {
        const Vehicle& vehicle = fleet.vehicles[slot];
        if (vehicle.siren && events.frame() % kFarSlice == 0) {
            soundSiren(rules_, fleet, slot, events);
        }
        if (vehicle.isAmbient() && vehicle.tier != Tier::Real && vehicle.preview.speed >= kStanding) {
            continue;  // The preview moves only along a lane.
        }
        Route& route = fleet.state.routes[slot];
        if (route.isOutOfLane() && vehicle.preview.speed < kStanding && isStopping(rules_, fleet, vehicle)) {
            route = {};  // It blocks what it stands on, and reserves nothing.
        }
        if (vehicle.tasks >= 0 && !route.onRoad() && wantsLane(rules_, fleet, vehicle)) {
            joinRoad(rules_, fleet, slot, workers);
        }
    }
}

void DrivingSystem::move(Fleet fleet, EntityId playersVehicle, const Workers& workers) {
    const std::size_t slots = fleet.vehicles.size();
    occupants_.resize((slots + kChunk - 1) / kChunk + 1);
    cast_.resize(occupants_.size());
    workers.forChunks(slots, kChunk, [&](std::size_t begin, std::size_t end) {
        std::vector<Occupant>& occupants = occupants_[begin / kChunk];
        std::vector<Shadow>& shadows = cast_[begin / kChunk];
        occupants.clear();
        shadows.clear();
        for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
            prefetchMover(rules_.map, fleet, slot, end);
            if (const Vehicle& vehicle = fleet.vehicles[slot]; vehicle.id) {
                advanceVehicle(rules_, fleet, slot);
                addOccupants(rules_, fleet, slot, vehicle.id == playersVehicle, occupants);
                const Thought& thought = fleet.state.thoughts[slot];
                if (thought.asksFor != kNoLane || (thought.turn != kNoLane && turns_.merges(thought.turn))) {
                    addRequestShadows(rules_, fleet, slot, shadows);
                }
            }
        }
    });
    occupants_.back() = borrowedStretches(rules_, fleet);
    std::ranges::copy(objects_.occupants, std::back_inserter(occupants_.back()));
    occupancy_.rebuild(rules_.map.lanes.size(), occupants_);
    cast_.back() = leaseShadows(rules_, turns_, fleet);
    shadows_.rebuild(cast_);
}

void DrivingSystem::propose(const Surroundings& around, Fleet fleet, std::uint32_t slot,
                            Proposals& proposals) const {
    const Vehicle& vehicle = fleet.vehicles[slot];
    if (vehicle.tasks < 0) {
        dropControls(fleet, slot);
        return;
    }
    if (const Thought& thought = fleet.state.thoughts[slot];
        vehicle.tier == Tier::Far && thought.next > proposals.events.frame()) {
        if (thought.turn != kNoLane) {
            proposals.standing.emplace_back(slot, turns_.junctionOf(thought.turn));
        }
    } else if (const Afterthought chore = think(around, fleet, slot, proposals.events, proposals.plans);
               chore != Afterthought::Nothing) {
        proposals.chores.emplace_back(slot, chore);
    } else if (const std::optional<JunctionRequest> request = requestOf(rules_, fleet, slot)) {
        proposals.requests.push_back(*request);
    }
}

void DrivingSystem::commit(Fleet fleet, EventSink& events) {
    requests_.clear();
    asked_.assign(rules_.map.junctions.size(), 0);
    std::vector<SidestepPlan> plans;
    for (const Proposals& proposals : proposals_) {
        events.append(proposals.events);
        plans.insert(plans.end(), proposals.plans.begin(), proposals.plans.end());
        for (const JunctionRequest& request : proposals.requests) {
            asked_[turns_.junctionOf(requests_.emplace_back(request).turn)] = 1;
        }
        for (const auto& [slot, chore] : proposals.chores) {
            if (chore == Afterthought::Remove) {
                fleet.remove(slot);
            } else {
                slotsOf(rules_.tasks, fleet, slot, events).runNext();
            }
        }
    }
    for (const Proposals& proposals : proposals_) {
        for (const auto& [slot, junction] : proposals.standing) {
            if (const auto request = asked_[junction] != 0 ? requestOf(rules_, fleet, slot) : std::nullopt) {
                requests_.push_back(*request);
            }
        }
    }
    unsettledRoads_ = beginSidesteps(rules_.map, fleet, plans, events);
}

void DrivingSystem::step(Fleet fleet, const Senses& senses, const Workers& workers, EventSink& events) {
    settleMissions(fleet);
    prepare(fleet, workers, events);
    move(fleet, senses.playersVehicle, workers);
    spreadCongestion(rules_.map, occupancy_, events.frame(), fleet.state.congestion);

    const std::vector<Briefing> briefings = briefMissions(fleet.state, senses);
    const Surroundings around{rules_,         fleet.state.tuning,  fleet.state, occupancy_, shadows_,
                              fleet.vehicles, objects_.footprints, senses,      workers,    briefings};
    proposals_.resize(occupants_.size() - 1);
    workers.forChunks(fleet.vehicles.size(), kChunk, [&](std::size_t begin, std::size_t end) {
        Proposals& proposals = proposals_[begin / kChunk];
        proposals.events.begin(events.frame());
        proposals.requests.clear();
        proposals.standing.clear();
        proposals.plans.clear();
        proposals.chores.clear();
        for (auto slot = static_cast<std::uint32_t>(begin); slot < end; ++slot) {
            if (fleet.vehicles[slot].tier != Tier::Far) {
                prefetchThinker(rules_.map, occupancy_, fleet, slot, end);
            } else {
                prefetchFarThinker(rules_.map, fleet, slot, end, events.frame());
            }
            if (fleet.vehicles[slot].id) {
                propose(around, fleet, slot, proposals);
            }
        }
    });
    commit(fleet, events);
    settleMissions(fleet);
    arbiter_.settle(around, fleet, requests_, events);
    breakWaitingCycles(around, fleet, events);
}

}  // namespace backlot
