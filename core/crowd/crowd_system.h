#pragma once

#include "core/base/footprint.h"
#include "core/crowd/crowd_setup.h"
#include "core/crowd/group_views.h"
#include "core/crowd/kernels/kernels.h"
#include "core/events/event.h"

namespace backlot {

/// A crowd to be placed, with the names in its setup resolved.
struct CrowdPlan {
    const CrowdSetup* setup = nullptr;
    std::optional<CrowdGoal> goal;  ///< If it is a crowd, `at` is where to start if there is no area.
    Vec2 fallback{0};               ///< Where to start if there is neither area nor goal.
};

/// What units see of the rest of the world in one frame.
struct CrowdScenery {
    std::vector<Footprint> vehicles;
    std::vector<Footprint> keptClear;  ///< Ground that vehicles are about to cover.
    /// Where a vehicle that is a goal is; none if it is gone.
    std::function<std::optional<Vec3>(EntityId)> locate;
};

/// Moves crowds. It holds only derived data and scratch, so it can take up any state of its map at any frame.
class CrowdSystem {
public:
    /// The first three must outlive it. No crowd may have a larger radius than `largestRadius`.
    CrowdSystem(const Map& map, const LevelNavMesh& level, const Workers& workers, crowd::Kernels kernels,
                double largestRadius);
    CrowdSystem(const CrowdSystem&) = delete;
    CrowdSystem& operator=(const CrowdSystem&) = delete;

    /// Fills a state that has no crowds. Errors name their place as the scene file does.
    Result<> spawn(CrowdState& state, std::span<const CrowdPlan> plans, const CrowdScenery& scenery,
                   EventSink& events, Progress& progress);

    /// The step that leaves `frame`.
    void step(CrowdState& state, Frame frame, const CrowdScenery& scenery, EventSink& events);

    /// Puts a unit on the free ground nearest a point. False if there is none.
    bool teleport(CrowdState& state, std::size_t row, Vec3 to, const CrowdScenery& scenery);

    /// A place without a height lies on the lowest floor there, or at 0 if there is none.
    Vec3 pointOf(const Place& place);

private:
    Result<> place(CrowdState& state, const CrowdPlan& plan, const CrowdScenery& scenery, EventSink& events,
                   Progress& progress);
    void readyUnits(CrowdState& state);
    void moveGroups(CrowdState& state, Frame frame, const CrowdScenery& scenery);
    void reviewFlows(CrowdState& state, Frame review, const CrowdScenery& scenery, EventSink& events);
    void followGoal(CrowdState& state, std::int32_t flow, const CrowdScenery& scenery, EventSink& events);
    void requireGround(const CrowdState& state);

    const Map& map_;
    const Workers& workers_;
    crowd::Kernels kernels_;
    crowd::Terrain terrain_;
    crowd::FlowFields fields_;
    crowd::GroupViews views_;
};

/// Takes away a unit, or all units of a crowd. False if there is none.
bool removeUnits(CrowdState& state, EntityId entity);

}  // namespace backlot
