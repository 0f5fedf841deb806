#include "core/driving/driving_state.h"
#include <utility>

namespace backlot {
namespace {

constexpr Field kDrivingTuningFields[] = {
    FIELD(DrivingTuning, braking, Unit::MetresPerSecondSquared, "How hard drivers plan to brake"),
    FIELD(DrivingTuning, hardBraking, Unit::MetresPerSecondSquared,
          "The most that an ordinary stop may need"),
    FIELD(DrivingTuning, headway, Unit::Seconds, "Time that an average driver keeps to the vehicle ahead"),
    FIELD(DrivingTuning, standingGap, Unit::Metres, "Space left in a queue"),
    FIELD(DrivingTuning, patience, Unit::Seconds, "Wait after which others let a vehicle out of a side road"),
    FIELD(DrivingTuning, patienceAtSignals, Unit::Seconds,
          "Wait at a green light after which oncoming traffic lets it turn"),
    FIELD(DrivingTuning, patienceForExit, Unit::Seconds,
          "Wait for a full exit after which a cruising driver tries another"),
};

}  // namespace

DESCRIBE_RECORD(DrivingTuning, kDrivingTuningFields);

void DrivingState::listTables(Tables& tables) {
    tables.add("driving_tuning", tuning);
    tables.add("mission_tuning", missionTuning);
    tables.add("routes", routes);
    tables.add("cabs", cabs);
    tables.add("thoughts", thoughts);
    tables.add("trailers", trailers);
    tables.add("missions", missions);
    tables.add("leases", leases);
    tables.add("congestion", congestion);
    tables.add("closed_roads", closedRoads);
    tables.add("streaming_tuning", streaming.tuning);
    tables.add("regions", streaming.regions);
    tables.add("free_vehicle_slots", freeSlots);
    tables.add("ambient_serial", ambientSerial);
    tables.add("ambient_count", ambientCount);
}

std::uint32_t Fleet::add(const Vehicle& vehicle, std::span<const VehicleType> types) const {
    if (state.freeSlots.empty()) {
        state.freeSlots.push_back(static_cast<std::uint32_t>(vehicles.size()));
        vehicles.emplace_back();
        state.routes.emplace_back();
        state.cabs.emplace_back();
        state.thoughts.emplace_back();
    }
    const std::uint32_t slot = state.freeSlots.back();
    state.freeSlots.pop_back();
    vehicles[slot] = vehicle;
    if (const std::int32_t towed = types[vehicle.type].trailer; towed >= 0) {
        vehicles[slot].trailer = static_cast<std::int32_t>(state.trailers.size());
        state.trailers.push_back({.id = vehicle.id.as(EntityKind::Trailer),
                                  .tractor = slot,
                                  .type = static_cast<std::uint32_t>(towed)});
        lineUp(state.trailers.back(), vehicle, types);
    }
    state.ambientCount += vehicle.isAmbient() ? 1 : 0;
    return slot;
}

void Fleet::remove(std::uint32_t slot) const {
    for (std::int32_t& stack = vehicles[slot].tasks; stack >= 0;) {
        tasks.giveBack(std::exchange(stack, tasks.stacks[stack].below));
    }
    if (const std::int32_t trailer = vehicles[slot].trailer; trailer >= 0) {
        state.trailers[trailer] = state.trailers.back();
        vehicles[state.trailers[trailer].tractor].trailer = trailer;
        state.trailers.pop_back();
    }
    state.ambientCount -= vehicles[slot].isAmbient() ? 1 : 0;
    vehicles[slot] = {};
    state.routes[slot] = {};
    state.cabs[slot] = {};
    state.thoughts[slot] = {};
    state.freeSlots.push_back(slot);
}

}  // namespace backlot
