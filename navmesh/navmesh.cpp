#include "navmesh/navmesh.h"

#include "navmesh/bake/bake.h"
#include "navmesh/plane.h"
#include "navmesh/query/diagnose.h"
#include "navmesh/query/find_path.h"
#include "navmesh/query/islands.h"

#include <cstdlib>

namespace backlot::nav {

std::shared_ptr<const GeometryIndex> indexGeometry(Geometry geometry) {
    return std::make_shared<const GeometryIndex>(std::move(geometry));
}

std::filesystem::path userCacheFolder() {
    const std::pair<const char*, const char*> places[] = {
        {"XDG_CACHE_HOME", "."}, {"LOCALAPPDATA", "."}, {"HOME", ".cache"}};
    for (const auto& [variable, below] : places) {
        const char* folder = std::getenv(variable);
        if (folder != nullptr && std::filesystem::path(folder).is_absolute()) {
            return (std::filesystem::path(folder) / below / "backlot" / "navmesh").lexically_normal();
        }
    }
    return {};
}

std::string_view keyOf(PathStatus status) {
    constexpr std::array<std::string_view, 3> kKeys{"complete", "partial", "none"};
    return kKeys.at(static_cast<std::size_t>(status));
}

NavMesh::NavMesh(std::shared_ptr<const GeometryIndex> geometry, const Settings& settings,
                 std::filesystem::path cacheFolder)
    : tiles_(std::make_unique<TileStore>(std::move(geometry), settings, std::move(cacheFolder))) {}

NavMesh::~NavMesh() = default;

const Settings& NavMesh::settings() const {
    return tiles_->settings();
}

TileKey NavMesh::tileAt(Vec2 point) const {
    return tiles_->keyAt(point);
}

Box NavMesh::boxOf(TileKey key) const {
    return tiles_->boxOf(key);
}

std::vector<TileKey> NavMesh::tilesIn(const Box& box) const {
    const Box& bounds = tiles_->geometry().triangles.bounds();
    std::vector<TileKey> keys;
    if (!touch(box, bounds)) {
        return keys;
    }
    const TileKey first = tileAt(glm::max(box.min, bounds.min));
    const TileKey last = tileAt(glm::min(box.max, bounds.max));
    for (std::int32_t y = first.y; y <= last.y; ++y) {
        for (std::int32_t x = first.x; x <= last.x; ++x) {
            keys.push_back({x, y});
        }
    }
    return keys;
}

const Tile& NavMesh::tile(TileKey key) const {
    return tiles_->get(key);
}

bool NavMesh::bake(std::span<const TileKey> keys, const ParallelFor& parallel,
                   const OnProgress& onProgress) const {
    std::atomic<std::size_t> done = 0;
    std::atomic<bool> cancelled = onProgress && !onProgress(0);
    const auto bakeOne = [&](std::size_t i) {
        if (cancelled) {
            return;
        }
        tiles_->get(keys[i]);
        if (onProgress && !onProgress(static_cast<double>(++done) / static_cast<double>(keys.size()))) {
            cancelled = true;
        }
    };
    if (parallel) {
        parallel(keys.size(), bakeOne);
    } else {
        for (std::size_t i = 0; i < keys.size(); ++i) {
            bakeOne(i);
        }
    }
    return !cancelled;
}

NavMesh::Counts NavMesh::counts() const {
    return tiles_->counts();
}

std::optional<Vec3> NavMesh::nearest(const Spot& spot, double reach) const {
    const std::optional<Foothold> found = Locator(*tiles_).nearest(spot, reach);
    return found ? std::optional(found->point) : std::nullopt;
}

Path NavMesh::path(const Spot& from, const Spot& to, const PathOptions& options) const {
    return findPath(*tiles_, from, to, options);
}

Stages NavMesh::stages(TileKey key) const {
    return recordStages(gatherInput(tiles_->geometry(), settings(), key));
}

Diagnosis NavMesh::diagnose(const Spot& spot) const {
    return nav::diagnose(*tiles_, spot);
}

std::vector<Island> NavMesh::islands(std::span<const TileKey> keys) const {
    return findIslands(*tiles_, keys);
}

}  // namespace backlot::nav
