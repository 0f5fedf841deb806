#pragma once

#include "core/map/level/level.h"
#include "core/physics/body.h"

namespace backlot::bench {

/// Bullet as its own demos use it: one world that lasts, with the level as one mesh and a btRaycastVehicle
/// for each body. Each call of the result advances a frame, on this thread and at the substeps of
/// BulletPhysics, with every car steering as given. It returns their mean speed in m/s.
std::function<float(float steer)> plainBullet(std::span<const LevelTriangle> level,
                                              std::span<const Body> cars);

}  // namespace backlot::bench
