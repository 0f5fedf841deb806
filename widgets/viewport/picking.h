#pragma once

#include "core/world/assets.h"
#include "core/world/world.h"
#include "widgets/viewport/camera.h"

namespace backlot::ui {

/// The vehicle, trailer or unit under a pixel or within a few pixels of it; failing that the junction; or
/// none.
EntityId pick(const Assets& assets, const World& world, const Camera& camera, Vec2 pixel);

/// Metres from a junction's centre to its furthest stop line.
double radiusOf(const Map& map, const Junction& junction);

/// The ground that an entity covers at this frame; empty if it does not exist.
Bounds boundsOf(const Assets& assets, const World& world, EntityId entity);

}  // namespace backlot::ui
