#pragma once

#include "core/actors/vehicle_type.h"
#include "core/crowd/crowd_tuning.h"
#include "core/crowd/unit_type.h"
#include "core/driving/missions/mission_tuning.h"
#include "core/driving/route/streaming.h"
#include "core/map/authored_map.h"
#include "core/world/command.h"
#include "core/world/lod_state.h"

namespace backlot {

class GamePhysics;

/// A trailer's id is its tractor's with this added.
inline constexpr std::string_view kTrailerEnding = "#trailer";

struct VehicleSetup {
    std::string id;
    std::string type = "sedan";
    Place at;            ///< The centre of its footprint.
    double heading = 0;  ///< Degrees anticlockwise from east.
    double speed = 0;    ///< m/s

    bool pinned = false;  ///< To the real tier.
    double ability = 0.7;
    double aggression = 0.5;

    std::string driver;                   ///< The id of a ped, or empty.
    std::vector<std::string> passengers;  ///< From seat 1 on.

    bool operator==(const VehicleSetup&) const = default;
};

struct PedSetup {
    std::string id;
    std::optional<Place> at;  ///< By default at the focus; of no account if a vehicle seats it.
    double heading = 0;       ///< Degrees anticlockwise from east.
    int wanted = 0;

    bool operator==(const PedSetup&) const = default;
};

/// All that decides a run, apart from the commands given while it goes.
struct Setup {
    std::uint64_t seed = 1;
    AuthoredMap map;
    Target focus;          ///< A point, or the id of what it follows; by default the map's centre.
    int trafficCount = 0;  ///< Ambient vehicles, named "traffic#0" onwards.
    std::vector<VehicleType> vehicleTypes;
    std::vector<VehicleSetup> vehicles;
    std::vector<PedSetup> peds;
    std::string player;                    ///< The id of the ped that drivers treat as the player, or empty.
    std::vector<UnitType> stockUnitTypes;  ///< Those that every scene has.
    std::vector<UnitType> unitTypes;       ///< Its own, which hide a stock type of the same id.
    std::vector<CrowdSetup> crowds;
    CrowdTuning crowdTuning;
    MissionTuning missionTuning;
    std::vector<Command> script;
    LodTuning lod;
    StreamingTuning streaming;
    TierChoice tier = TierChoice::Auto;
    AdapterKind adapter = AdapterKind::Bullet;
    std::shared_ptr<const GamePhysics> game;  ///< From the game itself, or from its recording; or null.

    /// Null if the scene has no such type.
    const VehicleType* typeOf(const VehicleSetup& vehicle) const;
    /// Null if there is none with this id.
    const UnitType* findUnitType(std::string_view id) const;
    /// The crowd's type, with the crowd's own radius, speed and rank where it gives them.
    UnitType unitOf(const CrowdSetup& crowd) const;
};

}  // namespace backlot
