#include "core/crowd/ground/terrain.h"

#include <cassert>

namespace backlot::crowd {
namespace {

/// About 130 MB of rasters. More are held only while units or flow fields use them.
constexpr std::size_t kRastersKept = 4096;

/// m from the map's bounds within which a pavement or a road's end can lie.
constexpr double kVerge = 16;

/// m beyond a unit's radius within which flow fields mind a wall.
constexpr double kSightBeyondRadius = 1.25;

/// m that a placed unit keeps from a wall.
constexpr double kPlacingSkin = 0.01;

void addEdgesOf(const Bounds& ground, std::vector<WallSegment>& walls) {
    const std::array<Vec2, 4> corners{ground.min, Vec2(ground.min.x, ground.max.y), ground.max,
                                      Vec2(ground.max.x, ground.min.y)};
    for (std::size_t i = 0; i < corners.size() && !ground.empty(); ++i) {
        walls.push_back(
            {corners[i], corners[(i + 1) % corners.size()], kOtherFloor - kSameFloor, kSameFloor + 0.1});
    }
}

}  // namespace

Terrain::Terrain(const Map& map, const LevelNavMesh& level, const Workers& workers, double largestRadius)
    : map_(&map), level_(&level), workers_(&workers), sight_(1.2 * largestRadius + kSightBeyondRadius),
      extent_(map.ground) {
    extent_.add(map.bounds.grown(kVerge));
    extent_ = {glm::max(extent_.min, Vec2(-kCrowdExtent)), glm::min(extent_.max, Vec2(kCrowdExtent))};
}

bool Terrain::require(std::span<const TileKey> tiles, Progress* progress) {
    std::vector<TileKey> missing;
    std::ranges::copy_if(tiles, std::back_inserter(missing),
                         [&](TileKey tile) { return !rasters_.contains(tile); });
    if (missing.empty()) {
        return true;
    }
    sortAndDropRepeats(missing);
    if (rasters_.size() + missing.size() > kRastersKept) {
        dropUnusedExcept(tiles);
    }

    // A navmesh that is not eroded serves every radius, since the rasters know how far the true walls are.
    const nav::NavMesh& navMesh = level_->navMesh(0, *workers_);
    assert(navMesh.settings().tileSize == kTileSize);
    std::vector<std::shared_ptr<const Raster>> made(missing.size());
    std::atomic<std::size_t> done = 0;
    workers_->forEach(missing.size(), [&](std::size_t i) {
        if (progress == nullptr || !progress->cancelled()) {
            made[i] = std::make_shared<Raster>(make(navMesh, missing[i]));
            ++done;
        }
        if (progress != nullptr) {
            progress->report("Baking the crowd's ground",
                             static_cast<double>(done) / static_cast<double>(made.size()));
        }
    });
    if (done < made.size()) {
        return false;
    }
    for (std::size_t i = 0; i < made.size(); ++i) {
        rasters_.emplace(missing[i], std::move(made[i]));
    }
    return true;
}

Raster Terrain::make(const nav::NavMesh& navMesh, TileKey tile) const {
    const Bounds seen = Bounds{cornerOf(tile), cornerOf(tile) + kTileSize}.grown(sight_);
    std::vector<WallSegment> walls = level_->wallsNear(seen, *workers_);
    addEdgesOf(map_->ground, walls);
    return makeRaster(navMesh.tile(tile), walls, sight_);
}

void Terrain::dropUnusedExcept(std::span<const TileKey> tiles) {
    std::vector<TileKey> kept(tiles.begin(), tiles.end());
    sortAndDropRepeats(kept);
    std::erase_if(rasters_, [&](const auto& entry) {
        return entry.second.use_count() == 1 && !std::ranges::binary_search(kept, entry.first);
    });
}

const Raster* Terrain::find(TileKey tile) const {
    const auto found = rasters_.find(tile);
    return found != rasters_.end() ? found->second.get() : nullptr;
}

std::vector<std::shared_ptr<const Raster>> Terrain::share(std::span<const TileKey> tiles) const {
    std::vector<std::shared_ptr<const Raster>> rasters;
    rasters.reserve(tiles.size());
    for (const TileKey tile : tiles) {
        rasters.push_back(rasters_.at(tile));
    }
    return rasters;
}

Bounds Terrain::clip(const Bounds& bounds) const {
    return bounds.overlaps(extent_)
               ? Bounds{glm::max(bounds.min, extent_.min), glm::min(bounds.max, extent_.max)}
               : Bounds{};
}

std::optional<double> Terrain::lowestFloorAt(Vec2 point) const {
    const Ticks x = toTicks(point.x);
    const Ticks y = toTicks(point.y);
    const Raster& raster = *rasters_.at(tileAt(x, y));
    if (raster.layers == 0 || !raster.at(0, cellAt(x, y)).present) {
        return std::nullopt;
    }
    return raster.at(0, cellAt(x, y)).heightAt(x, y);
}

std::optional<float> Terrain::floorBeside(Ticks x, Ticks y, float height) const {
    for (const int dy : {0, -1, 1}) {
        for (const int dx : {0, -1, 1}) {
            const Ticks cellX = x + dx * (1 << kCellBits);
            const Ticks cellY = y + dy * (1 << kCellBits);
            const Raster& raster = *rasters_.at(tileAt(cellX, cellY));
            const int layer = raster.layerAt(cellAt(cellX, cellY), height);
            if (layer >= 0) {
                return raster.at(layer, cellAt(cellX, cellY)).heightAt(x, y);
            }
        }
    }
    return std::nullopt;
}

bool Terrain::hasRoomAt(Vec3 point, double radius) const {
    const Ticks x = toTicks(point.x);
    const Ticks y = toTicks(point.y);
    if (rasters_.at(tileAt(x, y))->layerAt(cellAt(x, y), static_cast<float>(point.z)) < 0) {
        return false;
    }
    // With nothing nearer than the cell's centre, the point is on the same side of every wall as that is.
    const double toCentre = std::hypot(offsetInCell(x), offsetInCell(y));
    const double fromLedges = toCentre + kPlacingSkin;
    const double fromWalls = std::max(radius, toCentre) + kPlacingSkin;
    const TickBox box = TickBox::around(x, y, toTicks(fromWalls));
    bool room = true;
    forEachTileIn(box, [&](TileKey tile) {
        const Raster& raster = *rasters_.at(tile);
        raster.wallBoxes.forEachIn(box, [&](std::size_t index) {
            const Wall& wall = raster.walls[index];
            const Vec2 from(toMetres(wall.x), toMetres(wall.y));
            room = room && (point.z <= wall.lowest || point.z >= wall.highest ||
                            distanceToSegment(from, from + Vec2(wall.along), Vec2(point)) >=
                                (wall.ledge ? fromLedges : fromWalls));
        });
    });
    return room;
}

}  // namespace backlot::crowd
