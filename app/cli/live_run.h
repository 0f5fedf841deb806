#pragma once

#include "app/cli/arguments.h"

namespace backlot::cli {

/// A run that goes only forwards, and so keeps no history.
struct LiveRun {
    Simulation simulation;
    World world;
    EventSink events;  ///< Of the current frame.

    /// At frame 0, or at a saved frame if there is one. The scene's setup moves into the run.
    static Result<LiveRun> open(Scene& scene, const Arguments& arguments, std::optional<World> saved = {});

    const Assets& assets() const { return *simulation.assets(); }
    void step() { simulation.step(world, {}, events); }
};

}  // namespace backlot::cli
