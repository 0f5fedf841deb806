#pragma once

#include "core/base/workers.h"
#include "core/map/level/level.h"
#include "core/physics/body.h"

#include <memory>

namespace backlot {

class LevelTiles;

/// Of each frame. Vehicles take more when they close fast on something.
inline constexpr int kSubSteps = 4;

/// Moves vehicles with Bullet. It keeps nothing of them between steps: the same bodies in give the same
/// bodies out, bit for bit, on any number of threads. See docs/bullet.md.
class BulletPhysics {
public:
    /// `level` outlives it.
    explicit BulletPhysics(std::span<const LevelTriangle> level);
    ~BulletPhysics();

    /// Advances every body by one frame under its controls. The boxes are given as they stand at the start
    /// of that frame. The order of both is part of the input. Contacts come sorted by their two ids, and
    /// between two bodies the lower id is the first.
    std::vector<Contact> step(std::span<Body> bodies, std::span<const KinematicBox> boxes,
                              const Workers& workers);

private:
    std::unique_ptr<LevelTiles> tiles_;
};

}  // namespace backlot
