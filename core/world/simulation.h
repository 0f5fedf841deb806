#pragma once

#include "core/base/workers.h"
#include "core/crowd/flow/flow_sample.h"
#include "core/events/event.h"
#include "core/world/assets.h"
#include "core/world/step_profile.h"
#include "core/world/world.h"

namespace backlot {

/// How a run is computed. None of it changes a result.
struct EngineOptions {
    int threads = 0;            ///< Zero means one for each core.
    std::string simd = "best";  ///< "best", "scalar", or one of simdTargets().
};

/// The SIMD targets that this build and this processor can run, in lower case.
std::vector<std::string> simdTargets();

/// Steps worlds. It holds only derived data and scratch, so it can take up any world of its assets at
/// any frame. One thread uses it at a time.
class Simulation {
public:
    static Result<Simulation> create(std::shared_ptr<const Assets> assets, const EngineOptions& options);
    Simulation(Simulation&&) noexcept;
    Simulation& operator=(Simulation&&) noexcept;
    ~Simulation();

    /// The world at frame 0.
    Result<World> start(EventSink& events, Progress& progress);

    /// Advances by one frame. The script's orders for this frame act first, then `commands`.
    void step(World& world, std::span<const Command> commands, EventSink& events);

    /// The flow field of a crowd on each floor, at the points of a lattice within some bounds.
    std::vector<FlowSample> sampleFlow(const World& world, EntityId crowd, const Bounds& bounds,
                                       double spacing);

    const std::shared_ptr<const Assets>& assets() const;
    const Workers& workers() const;
    /// Of the latest step.
    const StepProfile& profile() const;

private:
    struct Systems;
    explicit Simulation(std::unique_ptr<Systems> systems);
    std::unique_ptr<Systems> systems_;
};

}  // namespace backlot
