#pragma once

#include "core/actors/vehicle.h"
#include "core/base/frame.h"
#include "core/crowd/crowd_state.h"
#include "core/driving/driving_state.h"
#include "core/peds/ped_state.h"
#include "core/world/lod_state.h"

namespace backlot {

/// Everything that affects a later frame. It is a plain value: a copy is a snapshot.
struct World {
    Frame frame = 0;
    std::vector<Vehicle> vehicles;  ///< By slot; a free slot has no id.
    TaskPool tasks;
    DrivingState driving;
    PedState people;
    PhysicsState physics;
    LodState lod;
    CrowdState crowd;

    /// The one list of the world's state, from which it is hashed, saved and compared.
    Tables tables();

    Fleet fleet() { return {vehicles, tasks, driving, physics.reals}; }
    const Vehicle* findVehicle(EntityId id) const;
    const Trailer* findTrailer(EntityId id) const;
    /// Null outside the real tier.
    const RealVehicle* realOf(const Vehicle& vehicle) const {
        return vehicle.real >= 0 ? &physics.reals[vehicle.real] : nullptr;
    }
    /// Of vehicles, in the order of Tier.
    std::array<int, 3> tierCounts() const;
    std::uint32_t slotOf(const Vehicle& stored) const {
        return static_cast<std::uint32_t>(&stored - vehicles.data());
    }
};

/// Tables can write, for loading; whoever is handed these must only read.
Tables tablesToRead(const World& world);

Hash hashOf(const World& world);
std::size_t bytesIn(const World& world);
std::optional<Difference> firstDifference(const World& a, const World& b);
std::vector<std::byte> saveWorld(const World& world);
Result<World> loadWorld(std::span<const std::byte> saved);

}  // namespace backlot
