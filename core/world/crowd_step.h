#pragma once

#include "core/crowd/flow/flow_sample.h"
#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/world.h"

namespace backlot {

class CrowdSystem;

/// "best", "scalar", and then each SIMD target that this build and this processor can run, in lower case.
std::vector<std::string> crowdSimdTargets();

/// Runs the crowds of a scene: it finds their goals and the vehicles in the world, and hands them to the
/// crowd system. It holds only derived data and scratch. Vehicles look for units with UnitFinder.
class CrowdStepper {
public:
    /// The first two must outlive it. Fails if `simd` is not one of crowdSimdTargets().
    static Result<CrowdStepper> create(const Assets& assets, const Workers& workers, std::string_view simd);
    CrowdStepper(CrowdStepper&&) noexcept;
    CrowdStepper& operator=(CrowdStepper&&) noexcept;
    ~CrowdStepper();

    /// Places every crowd of the scene. Call it after the vehicles are placed, so that no unit starts in one.
    Result<> spawn(World& world, EventSink& events, Progress& progress);

    /// Moves the units by one frame. Call it after the vehicles have moved, and before `world.frame`
    /// advances.
    void step(World& world, EventSink& events);

    /// An order to a crowd or to a unit that exists. False for any other order or actor. `target` is where
    /// the command's target is.
    bool carryOut(World& world, EntityId actor, const Command& command, const Place& target,
                  EventSink& events);

    void carryOutForBuilding(World& world, const Command& command, EventSink& events) const;

    std::vector<FlowSample> sampleFlow(const World& world, EntityId crowd, const Bounds& bounds,
                                       double spacing);

private:
    CrowdStepper(const Assets& assets, std::unique_ptr<CrowdSystem> system);
    std::optional<CrowdGoal> goalOf(const World& world, const Target& target);
    void orderCrowd(World& world, std::uint32_t crowd, const Command& command, const Place& target,
                    EventSink& events);

    const Assets* assets_;
    std::unique_ptr<CrowdSystem> system_;
};

}  // namespace backlot
