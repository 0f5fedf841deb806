#include "core/physics/bullet/level_tiles.h"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>

namespace backlot {
namespace {

constexpr double kTileSize = 64;      // m
constexpr double kCoarseCell = 1024;  // m
constexpr std::size_t kMostTiles = 1024;

using Corners = std::array<Vec3, 3>;

Bounds boundsOf(const Corners& corners) {
    Bounds bounds;
    for (const Vec3& corner : corners) {
        bounds.add(Vec2(corner));
    }
    return bounds;
}

int tileOf(double coordinate) {
    return static_cast<int>(std::floor(coordinate / kTileSize));
}

/// Whether a rectangle lies wholly beyond one edge of a triangle, in plan. Long slivers have vast bounds.
bool isBeside(const Bounds& box, const Corners& corners) {
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec2 from(corners[i]);
        const Vec2 across = leftOf(Vec2(corners[(i + 1) % 3]) - from);
        const double apex = glm::dot(across, Vec2(corners[(i + 2) % 3]) - from);
        const double centre = glm::dot(across, box.centre() - from);
        const double reach = glm::dot(glm::abs(across), box.size()) / 2;
        if (centre - reach > std::max(apex, 0.0) || centre + reach < std::min(apex, 0.0)) {
            return true;
        }
    }
    return false;
}

void addFacet(std::vector<Facet>& facets, const Corners& corners, Vec3 origin, bool ofBuilding) {
    const auto& [a, b, c] = corners;
    const Vec3 normal = glm::cross(b - a, c - a);
    const double length = glm::length(normal);
    if (length > 1e-9) {
        facets.push_back({{toBullet(a - origin), toBullet(b - origin), toBullet(c - origin)},
                          toBullet(normal / length),
                          toBullet(glm::min(a, glm::min(b, c)) - origin),
                          toBullet(glm::max(a, glm::max(b, c)) - origin),
                          ofBuilding});
    }
}

/// Covers the part of `box` that lies outside `ground` with the plane z = 0.
void addPlane(std::vector<Facet>& facets, const Bounds& box, const Bounds& ground, Vec3 origin) {
    const auto cover = [&](Vec2 min, Vec2 max) {
        if (min.x < max.x && min.y < max.y) {
            addFacet(facets, {Vec3(min, 0), Vec3(max.x, min.y, 0), Vec3(max, 0)}, origin, false);
            addFacet(facets, {Vec3(min, 0), Vec3(max, 0), Vec3(min.x, max.y, 0)}, origin, false);
        }
    };
    if (!ground.overlaps(box)) {
        cover(box.min, box.max);
        return;
    }
    cover(box.min, {ground.min.x, box.max.y});
    cover(box.min, {box.max.x, ground.min.y});
    cover({ground.max.x, box.min.y}, box.max);
    cover({box.min.x, ground.max.y}, box.max);
}

}  // namespace

/// Bullet's tree over the triangles that reach into one square.
class LevelTiles::Tile {
public:
    Tile(std::span<const LevelTriangle> level, std::vector<std::uint32_t> indices, Vec3 origin)
        : indices_(std::move(indices)), origin_(origin) {
        for (const std::uint32_t index : indices_) {
            const auto& [a, b, c] = level[index].corners;
            mesh_.addTriangle(toBullet(a - origin), toBullet(b - origin), toBullet(c - origin));
        }
        if (!indices_.empty()) {
            // The compressed tree has only 21 bits for a triangle's index.
            shape_ = std::make_unique<btBvhTriangleMeshShape>(&mesh_, indices_.size() < (1U << 21));
        }
    }

    /// Appends the level's indices of the triangles whose bounds reach into a box.
    void find(Vec3 min, Vec3 max, std::vector<std::uint32_t>& found) const {
        struct Collector final : btNodeOverlapCallback {
            Collector(const Tile& tile, std::vector<std::uint32_t>& found) : tile(tile), found(found) {}
            void processNode(int /*part*/, int triangle) override {
                found.push_back(tile.indices_[triangle]);
            }
            const Tile& tile;
            std::vector<std::uint32_t>& found;
        } collector(*this, found);
        if (shape_) {
            shape_->getOptimizedBvh()->reportAabbOverlappingNodex(&collector, toBullet(min - origin_),
                                                                  toBullet(max - origin_));
        }
    }

private:
    std::vector<std::uint32_t> indices_;
    Vec3 origin_;
    btTriangleMesh mesh_;
    std::unique_ptr<btBvhTriangleMeshShape> shape_;
};

LevelTiles::LevelTiles(std::span<const LevelTriangle> level)
    : level_(level), small_(kTileSize), large_(kCoarseCell) {
    for (std::uint32_t i = 0; i < level.size(); ++i) {
        if (level[i].surface == Surface::Kerb) {
            continue;
        }
        const Bounds bounds = boundsOf(level[i].corners);
        const bool isLarge = std::max(bounds.size().x, bounds.size().y) > 2 * kTileSize;
        (isLarge ? large_ : small_).add(bounds, i);
        if (level[i].surface == Surface::Ground || level[i].surface == Surface::Mesh) {
            ground_.add(bounds);
        }
    }
}

std::shared_ptr<const LevelTiles::Tile> LevelTiles::buildTile(int x, int y) const {
    const Bounds square{Vec2(x, y) * kTileSize, Vec2(x + 1, y + 1) * kTileSize};
    const Bounds middle{square.centre(), square.centre()};
    std::vector<std::uint32_t> indices = small_.near(middle);
    for (const std::uint32_t index : large_.near(middle)) {
        if (boundsOf(level_[index].corners).overlaps(square) && !isBeside(square, level_[index].corners)) {
            indices.push_back(index);
        }
    }
    return std::make_shared<const Tile>(level_, std::move(indices), Vec3(square.centre(), 0));
}

std::shared_ptr<const LevelTiles::Tile> LevelTiles::tileAt(int x, int y) {
    std::unique_lock lock(mutex_);
    if (const auto found = cache_.find({x, y}); found != cache_.end()) {
        found->second.lastUse = ++uses_;
        return found->second.tile;
    }
    lock.unlock();  // Two threads may build the same tile, which is better than all waiting for one.
    std::shared_ptr<const Tile> tile = buildTile(x, y);
    lock.lock();
    if (cache_.size() >= kMostTiles) {
        cache_.erase(
            std::ranges::min_element(cache_, {}, [](const auto& entry) { return entry.second.lastUse; }));
    }
    cache_[{x, y}] = {tile, ++uses_};
    return tile;
}

void LevelTiles::gather(Vec3 origin, const btVector3& min, const btVector3& max, std::vector<Facet>& facets) {
    const Vec3 low = origin + Vec3(fromBullet(min));
    const Vec3 high = origin + Vec3(fromBullet(max));
    const Bounds plan{Vec2(low), Vec2(high)};
    constexpr std::size_t kUsualCount = 64;
    std::vector<std::uint32_t> indices;
    indices.reserve(kUsualCount);
    for (int y = tileOf(low.y); y <= tileOf(high.y); ++y) {
        for (int x = tileOf(low.x); x <= tileOf(high.x); ++x) {
            tileAt(x, y)->find(low, high, indices);
        }
    }
    std::ranges::sort(indices);
    indices.erase(std::unique(indices.begin(), indices.end()), indices.end());

    facets.clear();
    facets.reserve(indices.size());
    for (const std::uint32_t index : indices) {
        const LevelTriangle& triangle = level_[index];
        if (!isBeside(plan, triangle.corners)) {
            addFacet(facets, triangle.corners, origin, triangle.surface == Surface::Wall);
        }
    }
    if (low.z <= 0 && high.z >= 0) {
        addPlane(facets, plan, ground_, origin);
    }
}

}  // namespace backlot
