#pragma once

#include "core/actors/cab.h"
#include "core/actors/trailer.h"
#include "core/driving/missions/mission.h"
#include "core/driving/missions/mission_tuning.h"
#include "core/driving/route/route.h"
#include "core/driving/route/streaming.h"
#include "core/driving/thought.h"
#include "core/physics/physics_state.h"
#include "core/spatial/lease.h"
#include "core/tasks/task_stack.h"

namespace backlot {

struct DrivingTuning {
    float braking = 2.5F;
    float hardBraking = 3;
    float headway = 1.4F;
    float standingGap = 2;
    float patience = 20;
    float patienceAtSignals = 6;
    float patienceForExit = 8;

    static const RecordType kType;
};

/// The part of the world that driving adds to the vehicles' own records.
struct DrivingState {
    DrivingTuning tuning;
    MissionTuning missionTuning;
    std::vector<Route> routes;  ///< These three are by vehicle slot.
    std::vector<Cab> cabs;
    std::vector<Thought> thoughts;
    std::vector<Trailer> trailers;
    std::vector<Mission> missions;          ///< In the order of their slots.
    std::vector<Lease> leases;              ///< In the order granted.
    std::vector<float> congestion;          ///< By lane of a road: vehicles that stand on it and beyond.
    std::vector<std::int32_t> closedRoads;  ///< In order.
    Streaming streaming;
    std::vector<std::uint32_t> freeSlots;
    std::uint32_t ambientSerial = 0;  ///< Of the next ambient vehicle.
    std::uint32_t ambientCount = 0;

    void listTables(Tables& tables);
};

/// The parts of a world that driving changes.
struct Fleet {
    std::vector<Vehicle>& vehicles;
    TaskPool& tasks;
    DrivingState& state;
    std::span<const RealVehicle> reals;

    /// Stores a vehicle, parked and on no lane, with its trailer if its type has one, and returns its slot.
    std::uint32_t add(const Vehicle& vehicle, std::span<const VehicleType> types) const;
    /// Frees the slot, its stacks and its trailer. Its leases lapse with it.
    void remove(std::uint32_t slot) const;
};

}  // namespace backlot
