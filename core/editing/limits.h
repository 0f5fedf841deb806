#pragma once

#include "core/scene/scene.h"

namespace backlot::edit {

/// Refuses a scene that is too large to be opened again. The range of each single value is for its editor to
/// check.
Result<> checkLimits(const Scene& scene);

/// A ground that held everything before an edit grows to hold it still, and gives way to a new terrain.
void keepGroundFitting(const Scene& before, Scene& after);

/// An empty map with room to draw on.
Scene newScene();

}  // namespace backlot::edit
