#pragma once

#include "core/scene/scene.h"
#include "core/world/simulation.h"

// One run of an exploration, and how it is judged.

namespace backlot::explore {

/// What went wrong in a run.
struct Finding {
    std::string key;  ///< The same for the same fault: a violation's reason, or an expectation.
    std::string text;
    Frame frame = 0;
    std::optional<Expectation> expectation;  ///< That shows it in a scene. A violation needs none.
};

struct Verdict {
    std::optional<Finding> finding;
    std::string seating;  ///< Where the scene's peds are at the end.
};

Result<std::shared_ptr<const Assets>> compiled(const Scene& scene);

/// A run on one thread that goes only forwards, and notes its first violation.
class Trial {
public:
    static Result<Trial> start(std::shared_ptr<const Assets> assets);

    const Assets& assets() const { return *simulation_.assets(); }
    const World& world() const { return world_; }

    void step();

    /// Runs on to a frame, or to the first violation.
    Verdict judge(std::span<const Expectation> expectations, Frame last, const Progress& progress);

    /// Runs a copy with one more command, until the script is through and no ped is boarding.
    Verdict judgeFault(const Command& fault);

    /// Runs a copy for a second after a mission's target is removed, by when no mission may still be after
    /// it.
    Verdict judgeRemoval(const Command& removal);

private:
    Trial(Simulation simulation, World world)
        : simulation_(std::move(simulation)), world_(std::move(world)) {}

    std::optional<Finding> violationInStep() const;

    Simulation simulation_;
    World world_;
    World scratch_;
    EventSink events_;
    std::optional<Finding> violation_;
};

}  // namespace backlot::explore
