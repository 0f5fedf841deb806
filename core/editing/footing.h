#pragma once

#include "core/editing/scene_index.h"

// Whether there is room to stand somewhere.

namespace backlot::edit {

Outline outlineOf(const Scene& scene, const VehicleSetup& vehicle);
Outline outlineOfPedAt(Vec2 at);

/// Whether two outlines share any ground. One that only touches the other does not.
bool overlaps(std::span<const Vec2> a, std::span<const Vec2> b);

/// A building, wall, prop or vehicle that stands on an outline at that height, other than `self`.
std::optional<ItemRef> obstacleAt(const SceneIndex& index, const Outline& outline, double z,
                                  const ItemRef& self = {});

/// `building "hq"`
std::string describe(const ItemRef& ref);

}  // namespace backlot::edit
