#pragma once

#include "core/base/progress.h"
#include "core/map/level/level.h"
#include "navmesh/navmesh.h"

namespace backlot {

/// The level geometry and the navmeshes of one map, each made when it is first needed. Any thread may call
/// any member, and no answer depends on what was asked before.
class LevelNavMesh {
public:
    /// The map must outlive this object. Baked tiles are kept in `cacheFolder` unless it is empty; programs
    /// pass nav::userCacheFolder().
    explicit LevelNavMesh(const Map& map, std::filesystem::path cacheFolder = {});
    ~LevelNavMesh();

    /// Only the call that builds it has a use for `memo`.
    const Level& level(const Workers& workers, LevelMemo* memo = nullptr) const;

    /// The navmesh for walkers of a radius, which is clamped to [0, nav::kLargestRadius] metres. It has the
    /// ped profile's settings, with tiles and cells to suit another radius. It lives as long as this object.
    const nav::NavMesh& navMesh(double radius, const Workers& workers) const;

    /// Not eroded, and with no buildings on it: the ground on which crowds of any size put their own.
    const nav::NavMesh& bareNavMesh(const Workers& workers) const;

    /// The navmesh of one of the map's profiles.
    const nav::NavMesh& navMesh(NavProfile profile, const Workers& workers) const;

    /// As tilesOf, for walkers of a radius.
    std::vector<const nav::Tile*> tilesIn(const Bounds& box, double radius, const Workers& workers,
                                          Progress* progress = nullptr) const;

    /// The nearest point within `reach` metres where a walker of this radius can stand.
    std::optional<Vec3> nearest(const Place& place, double radius, double reach,
                                const Workers& workers) const;

    nav::Path path(const Place& from, const Place& to, double radius, const Workers& workers) const;

    /// With the map's costs.
    nav::PathOptions pathOptions(const Workers& workers) const;

    /// The true walls whose bounds touch a box, in the order of Level::walls.
    std::vector<WallSegment> wallsNear(const Bounds& box, const Workers& workers) const;

private:
    nav::Settings settingsFor(double radius) const;
    const nav::NavMesh& navMeshWith(const nav::Settings& settings, const Workers& workers) const;

    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// Bakes in parallel the tiles that touch a box, and returns them row by row; none if cancelled.
std::vector<const nav::Tile*> tilesOf(const nav::NavMesh& mesh, const Bounds& box, const Workers& workers,
                                      Progress* progress);

}  // namespace backlot
