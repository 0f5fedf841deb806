#pragma once

#include "core/driving/driving_state.h"
#include "core/driving/missions/quarry.h"
#include "core/spatial/lane_occupancy.h"
#include "core/spatial/shadows.h"
#include "core/tasks/task.h"

#include <functional>

namespace backlot {

class LevelNavMesh;

/// What driving reads and never changes.
struct RoadRules {
    const Map& map;
    const LevelNavMesh& level;
    std::span<const VehicleType> types;
    TaskList tasks;
    std::uint64_t seed;
};

/// Someone on foot in a vehicle's way, or an open door.
struct Sighting {
    EntityId who;         ///< For a door, its vehicle.
    double distance = 0;  ///< m from the start of the corridor
};

/// Finds the nearest one in a corridor: its start, direction, length and half width. Empty if nobody walks.
using Lookout = std::function<std::optional<Sighting>(Vec3, Vec2, double, double)>;

/// Where an entity is, if it exists.
using Locator = std::function<std::optional<Vec3>(EntityId)>;

/// What drivers know of the systems that come after theirs.
struct Senses {
    Lookout lookout;
    Locator locate;
    EntityId player;
    EntityId playersVehicle;
    /// Empty if the mission's target does not exist.
    std::function<std::optional<Quarry>(const Mission&)> quarryOf;
};

/// A mission as it stood before anyone thought in this frame.
struct Briefing {
    EntityId who;
    Role role = Role::None;
    bool seesQuarry = false;
    std::optional<Quarry> quarry;
};

/// What all vehicles see in one frame.
struct Surroundings {
    /// The `slot` of the occupant that is the first object.
    static constexpr std::uint32_t kFirstObject = 1U << 30;

    const RoadRules& rules;
    const DrivingTuning& tuning;
    const DrivingState& state;  ///< Not for what it keeps by slot, which other threads are changing.
    const LaneOccupancy& occupancy;
    const Shadows& shadows;
    std::span<const Vehicle> vehicles;  ///< Likewise, only for their poses and speeds.
    std::span<const Footprint> objects;
    const Senses& senses;
    const Workers& workers;
    std::span<const Briefing> briefings;  ///< In the order of the missions.

    Footprint footprintOf(const Occupant& occupant) const {
        if (occupant.slot >= kFirstObject) {
            return objects[occupant.slot - kFirstObject];
        }
        return vehicles[occupant.slot].footprint(rules.types[vehicles[occupant.slot].type]);
    }

    bool isClosed(const Lane& lane) const { return std::ranges::binary_search(state.closedRoads, lane.road); }
};

}  // namespace backlot
