#pragma once

#include "core/replay/run.h"
#include "core/scene/scene.h"

namespace backlot {

/// The scene from which assets were compiled, whole and with no base.
Scene sceneOf(const Assets& assets);

/// A scene whose script brings about the same run: its commands become orders. `source` gives its base and
/// its expectations.
Scene sceneOfRun(const Run& run, const Scene& source);

/// Refuses one that does not parse, or that names what the scene lacks.
Result<> addExpectation(Scene& scene, const Expectation& expectation);

/// Long enough to see what a scene's script brings about.
double usualSeconds(const Scene& scene);

}  // namespace backlot
