#pragma once

#include "core/map/level/level_navmesh.h"
#include "core/physics/adapter.h"

#include <memory>

namespace backlot {

/// The level and the workers must outlive it. The level's triangles are built when a body first needs them.
std::unique_ptr<PhysicsAdapter> makeBulletAdapter(const LevelNavMesh& level, const Workers& workers);

}  // namespace backlot
