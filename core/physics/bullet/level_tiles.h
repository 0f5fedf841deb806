#pragma once

#include "core/base/box_grid.h"
#include "core/map/level/level.h"
#include "core/physics/bullet/bullet_maths.h"

#include <map>
#include <mutex>

namespace backlot {

/// A triangle of the level, in metres from a local origin.
struct Facet {
    std::array<btVector3, 3> corners;
    btVector3 normal;
    btVector3 min;
    btVector3 max;
    bool ofBuilding = false;

    /// Flat enough for a wheel to stand on.
    bool isFloor() const { return normal.z() > 0.7F; }
    float heightOf(const btVector3& point) const { return normal.dot(point - corners[0]); }
};

/// Finds the level's triangles near a place, in tiles that are built when first needed. Any thread may ask,
/// and no answer depends on what was asked before.
class LevelTiles {
public:
    explicit LevelTiles(std::span<const LevelTriangle> level);

    /// Replaces `facets` with all that may reach into a box, whose corners are in metres from `origin`.
    /// Beyond the level's ground they include the plane z = 0. Kerbs are left out: wheels step up them.
    void gather(Vec3 origin, const btVector3& min, const btVector3& max, std::vector<Facet>& facets);

private:
    class Tile;
    struct Cached {
        std::shared_ptr<const Tile> tile;
        std::uint64_t lastUse = 0;
    };

    std::shared_ptr<const Tile> tileAt(int x, int y);
    std::shared_ptr<const Tile> buildTile(int x, int y) const;

    std::span<const LevelTriangle> level_;
    Bounds ground_;
    BoxGrid small_;
    BoxGrid large_;  // Coarse, since one triangle of a vast ground would fill hundreds of fine cells.

    std::mutex mutex_;  // Guards what follows.
    std::map<std::pair<int, int>, Cached> cache_;
    std::uint64_t uses_ = 0;
};

}  // namespace backlot
