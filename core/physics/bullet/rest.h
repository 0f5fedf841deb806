#pragma once

#include "core/physics/body.h"

// A body that has been held still for a while is put to rest, and is not simulated until its controls let it
// go or something touches it. `driven` is the body whose controls count: itself, or its tractor.

namespace backlot {

bool isResting(const Body& body, const Body& driven);

/// Whether a body hardly moved over a frame, and its controls will keep it so.
bool stayedStill(const Body& before, const Body& after, const Body& driven);

/// Moves a body on to its state `after` a frame, unless it is at rest.
void advanceOrRest(Body& body, const Body& after, bool still);

}  // namespace backlot
