#pragma once

#include "core/world/assets.h"
#include "core/world/world.h"
#include "widgets/geometry/camera.h"

namespace backlot::ui {

/// The vehicle, trailer, ped or unit under a pixel or within a few pixels of it; failing that the building or
/// the junction; or none. If that would be the unit `passedOver`, it is one on another floor beneath, if any.
EntityId pick(const Assets& assets, const World& world, const Camera& camera, Vec2 pixel,
              EntityId passedOver = {});

/// The nearest building under a pixel. Of one that does not stand, only the plot counts.
EntityId pickBuilding(const Assets& assets, const World& world, const Camera& camera, Vec2 pixel);
/// Metres above its floor at this frame.
double heightOfBuilding(const Assets& assets, const World& world, std::int32_t building);

/// Metres from a junction's centre to its furthest stop line.
double radiusOf(const Map& map, const Junction& junction);

/// The ground that an entity covers at this frame; empty if it does not exist.
Bounds boundsOf(const Assets& assets, const World& world, EntityId entity);

}  // namespace backlot::ui
