#include "core/map/level/level_navmesh.h"

#include "core/map/solids.h"
#include "navmesh/box_grid.h"

#include <list>
#include <mutex>

namespace backlot {
namespace {

/// None for what the navmesh has no need of: kerbs are steps, buildings, walls and props are solid
/// volumes, and meshes have areas of their own.
std::optional<nav::Area> areaOf(Surface surface) {
    switch (surface) {
    case Surface::Ground:
        return nav::Area::Grass;
    case Surface::Road:
        return nav::Area::Road;
    case Surface::Pavement:
        return nav::Area::Pavement;
    case Surface::Structure:
        return nav::Area::Blocked;
    default:
        return std::nullopt;
    }
}

nav::Volume volumeOf(const Crosswalk& crosswalk) {
    const Vec2 from(crosswalk.from);
    const Vec2 to(crosswalk.to);
    const Vec2 half = leftOf(unitOr(to - from)) * (crosswalk.width / 2);
    return {{from - half, to - half, to + half, from + half},
            crosswalk.from.z - kOtherFloor / 2,
            crosswalk.from.z + kOtherFloor / 2,
            nav::Area::Crossing};
}

void addScenery(nav::Geometry& geometry, const Map& map) {
    constexpr double kBelowFloor = 0.5;  // m, so that an area also paints ground that dips a little
    const AuthoredMap& authored = map.authored;
    const auto addSolids = [&](const auto& item) {
        for (Solid& solid : solidsOf(item)) {
            geometry.volumes.push_back({std::move(solid.outline), solid.bottom, solid.top});
        }
    };
    std::ranges::copy(map.meshes.triangles(), std::back_inserter(geometry.triangles));
    for (const NavArea& area : authored.navAreas) {
        geometry.volumes.push_back({area.outline, area.floor - kBelowFloor, area.floor + area.height,
                                    static_cast<nav::Area>(area.area)});
    }
    std::ranges::for_each(authored.walls, addSolids);
    std::ranges::for_each(authored.props, addSolids);
    for (const NavLink& link : authored.navLinks) {
        geometry.links.push_back({link.from, link.to, link.bothWays});
    }
}

nav::Geometry bareGeometryOf(const Map& map, const Level& level) {
    nav::Geometry geometry;
    for (const LevelTriangle& triangle : level.triangles) {
        if (const std::optional<nav::Area> area = areaOf(triangle.surface)) {
            geometry.triangles.push_back({triangle.corners, *area});
        }
    }
    for (const Crosswalk& crosswalk : level.crosswalks) {
        geometry.volumes.push_back(volumeOf(crosswalk));
    }
    addScenery(geometry, map);
    return geometry;
}

nav::Geometry geometryOf(const Map& map, const Level& level) {
    nav::Geometry geometry = bareGeometryOf(map, level);
    for (const Building& building : map.authored.buildings) {
        geometry.volumes.push_back({building.outline, building.floor, building.floor + building.height});
    }
    return geometry;
}

nav::BoxGrid gridOver(const std::vector<WallSegment>& walls) {
    std::vector<nav::Box> boxes;
    boxes.reserve(walls.size());
    for (const WallSegment& wall : walls) {
        boxes.push_back({glm::min(wall.from, wall.to), glm::max(wall.from, wall.to)});
    }
    return nav::BoxGrid(std::move(boxes));
}

nav::ParallelFor parallelOn(const Workers& workers) {
    if (workers.threads() == 1) {
        return {};
    }
    return [&workers](std::size_t count, const auto& work) { workers.forEach(count, work); };
}

}  // namespace

struct LevelNavMesh::Parts {
    const Map& map;
    std::filesystem::path cacheFolder;

    std::mutex levelMutex;
    std::optional<Level> level;
    nav::BoxGrid walls;

    std::mutex meshesMutex;
    std::shared_ptr<const nav::GeometryIndex> geometry;
    std::list<nav::NavMesh> meshes;
    std::optional<nav::NavMesh> bareMesh;
};

LevelNavMesh::LevelNavMesh(const Map& map, std::filesystem::path cacheFolder)
    : parts_(new Parts{map, std::move(cacheFolder)}) {}

LevelNavMesh::~LevelNavMesh() = default;

const Level& LevelNavMesh::level(const Workers& workers, LevelMemo* memo) const {
    const std::scoped_lock lock(parts_->levelMutex);
    if (!parts_->level) {
        parts_->level = buildLevel(parts_->map, workers, memo);
        parts_->walls = gridOver(parts_->level->walls);
    }
    return *parts_->level;
}

nav::Settings LevelNavMesh::settingsFor(double radius) const {
    radius = radius > 0 ? std::min(radius, nav::kLargestRadius) : 0;
    nav::Settings settings = parts_->map.authored.navmesh.of(NavProfile::Ped);
    // The crowd's rasters, which ask for no radius, rely on the size of the tiles.
    if (radius != settings.agentRadius || radius == 0) {
        const nav::Settings suited = nav::walkerProfile(radius);
        settings.agentRadius = radius;
        settings.tileSize = suited.tileSize;
        settings.cellSize = suited.cellSize;
    }
    return settings;
}

const nav::NavMesh& LevelNavMesh::navMesh(double radius, const Workers& workers) const {
    return navMeshWith(settingsFor(radius), workers);
}

const nav::NavMesh& LevelNavMesh::bareNavMesh(const Workers& workers) const {
    const Level& built = level(workers);
    const std::scoped_lock lock(parts_->meshesMutex);
    return parts_->bareMesh ? *parts_->bareMesh
                            : parts_->bareMesh.emplace(nav::indexGeometry(bareGeometryOf(parts_->map, built)),
                                                       settingsFor(0), parts_->cacheFolder);
}

const nav::NavMesh& LevelNavMesh::navMesh(NavProfile profile, const Workers& workers) const {
    return navMeshWith(parts_->map.authored.navmesh.of(profile), workers);
}

const nav::NavMesh& LevelNavMesh::navMeshWith(const nav::Settings& settings, const Workers& workers) const {
    const Level& built = level(workers);
    const std::scoped_lock lock(parts_->meshesMutex);
    if (!parts_->geometry) {
        parts_->geometry = nav::indexGeometry(geometryOf(parts_->map, built));
    }
    const auto found = std::ranges::find(parts_->meshes, settings, &nav::NavMesh::settings);
    return found != parts_->meshes.end()
               ? *found
               : parts_->meshes.emplace_back(parts_->geometry, settings, parts_->cacheFolder);
}

std::vector<const nav::Tile*> LevelNavMesh::tilesIn(const Bounds& box, double radius, const Workers& workers,
                                                    Progress* progress) const {
    return tilesOf(navMesh(radius, workers), box, workers, progress);
}

std::vector<const nav::Tile*> tilesOf(const nav::NavMesh& mesh, const Bounds& box, const Workers& workers,
                                      Progress* progress) {
    const std::vector<nav::TileKey> keys = mesh.tilesIn({box.min, box.max});
    const auto onProgress = [&](double fraction) {
        if (progress != nullptr) {
            progress->report("Baking the navmesh", fraction);
        }
        return progress == nullptr || !progress->cancelled();
    };
    std::vector<const nav::Tile*> tiles;
    if (mesh.bake(keys, parallelOn(workers), onProgress)) {
        for (const nav::TileKey key : keys) {
            tiles.push_back(&mesh.tile(key));
        }
    }
    return tiles;
}

std::optional<Vec3> LevelNavMesh::nearest(const Place& place, double radius, double reach,
                                          const Workers& workers) const {
    return navMesh(radius, workers).nearest({place.at, place.z}, reach);
}

nav::Path LevelNavMesh::path(const Place& from, const Place& to, double radius,
                             const Workers& workers) const {
    return navMesh(radius, workers).path({from.at, from.z}, {to.at, to.z}, pathOptions(workers));
}

nav::PathOptions LevelNavMesh::pathOptions(const Workers& workers) const {
    return {parts_->map.authored.navmesh.costs, parallelOn(workers)};
}

std::vector<WallSegment> LevelNavMesh::wallsNear(const Bounds& box, const Workers& workers) const {
    const std::vector<WallSegment>& all = level(workers).walls;
    std::vector<WallSegment> near;
    for (const std::uint32_t i : parts_->walls.touching({box.min, box.max})) {
        near.push_back(all[i]);
    }
    return near;
}

}  // namespace backlot
