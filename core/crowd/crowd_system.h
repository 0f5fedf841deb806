#pragma once

#include "core/base/footprint.h"
#include "core/crowd/crowd_goals.h"
#include "core/crowd/crowd_setup.h"
#include "core/crowd/flow/flow_sample.h"
#include "core/crowd/group_views.h"

namespace backlot {

/// A crowd of the scene, with its type and its base resolved.
struct CrowdPlan {
    const CrowdSetup* setup = nullptr;
    UnitType unit;
    std::int32_t base = -1;  ///< The index of a building.
};

/// What units see of the rest of the world in one frame.
struct CrowdScenery {
    std::vector<Footprint> vehicles;
    std::vector<Footprint> keptClear;  ///< Ground that vehicles are about to cover.
    std::vector<Footprint> parked;     ///< Vehicles that ways lead round, however far from any unit.
    crowd::VehicleLocator locate;
};

/// Moves crowds. It holds only derived data and scratch, so it can take up any state of its map at any frame.
class CrowdSystem {
public:
    /// The first three, and the setups of the plans, must outlive it.
    CrowdSystem(const Map& map, const LevelNavMesh& level, const Workers& workers, crowd::Kernels kernels,
                std::vector<CrowdPlan> plans);
    CrowdSystem(const CrowdSystem&) = delete;
    CrowdSystem& operator=(const CrowdSystem&) = delete;

    /// Fills a state that has no crowds. There is a goal or none for each plan; that of a crowd is `at` where
    /// to start with no area, and `fallback` is where with no goal either. Errors name their place as the
    /// scene file does.
    Result<> start(CrowdState& state, std::span<const std::optional<CrowdGoal>> goals, Vec2 fallback,
                   const CrowdScenery& scenery, EventSink& events, Progress& progress);

    /// The step that leaves `frame`.
    void step(CrowdState& state, Frame frame, CrowdScenery scenery, EventSink& events);

    /// Adds a wave to a crowd, beside those of its plan; or reports why not.
    void sendWave(CrowdState& state, std::uint32_t crowd, const CrowdScenery& scenery, EventSink& events);
    /// Whether a crowd has a wave in the step that leaves this frame.
    bool anyWaveAt(const CrowdState& state, Frame frame) const;

    /// Puts units of one crowd on the free ground nearest a point. If there is too little, none moves.
    bool teleport(CrowdState& state, std::span<const std::uint32_t> rows, Vec3 to,
                  const CrowdScenery& scenery);

    /// A place without a height lies on the lowest floor there, or at 0 if there is none.
    Vec3 pointOf(const CrowdState& state, const Place& place);

    /// On each floor, at the points of a lattice within some bounds. None if the crowd has no goal.
    std::vector<FlowSample> sampleFlow(const CrowdState& state, std::uint32_t crowd, const Bounds& bounds,
                                       double spacing);

private:
    Result<std::vector<Vec3>> findSpots(const CrowdState& state, std::uint32_t crowd,
                                        const CrowdScenery& scenery, Progress* progress, bool& relocated);
    Result<> placeFirstWave(CrowdState& state, std::uint32_t crowd, const CrowdScenery& scenery,
                            EventSink& events, Progress& progress);
    void addUnits(CrowdState& state, std::uint32_t crowd, std::span<const Vec3> spots);
    void sendDueWaves(CrowdState& state, Frame frame, const CrowdScenery& scenery, EventSink& events);
    void faceWays(CrowdState& state);
    void moveGroups(CrowdState& state, Frame frame, const CrowdScenery& scenery, EventSink& events);
    void requireGround(const CrowdState& state, float sight);

    const Map& map_;
    const Workers& workers_;
    crowd::Kernels kernels_;
    std::vector<CrowdPlan> plans_;
    crowd::Terrain terrain_;
    crowd::FlowFields fields_;
    crowd::GroupViews views_;
};

/// Of a unit, or of all in a crowd.
std::vector<std::uint32_t> rowsOf(const CrowdState& state, EntityId entity);

/// Takes away a unit, or all units and waves of a crowd. False if there is none.
bool removeUnits(CrowdState& state, EntityId entity);

}  // namespace backlot
