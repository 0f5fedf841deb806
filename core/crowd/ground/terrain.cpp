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
      extent_(map.ground), meshBounds_(map.meshes.bounds()) {
    extent_.add(map.bounds.grown(kVerge));
    extent_ = {glm::max(extent_.min, Vec2(-kCrowdExtent)), glm::min(extent_.max, Vec2(kCrowdExtent))};
    std::vector<TickBox> boxes;
    boxes.reserve(map.authored.buildings.size());
    for (const Building& building : map.authored.buildings) {
        boxes.push_back(TickBox::of(boundsOf(building.outline)));
    }
    buildings_ = BoxTree(boxes);
}

Bounds Terrain::seenFrom(TileKey tile) const {
    return Bounds{cornerOf(tile), cornerOf(tile) + kTileSize}.grown(sight_);
}

std::vector<std::int32_t> Terrain::absentNear(TileKey tile, std::span<const std::int32_t> absent) const {
    std::vector<std::int32_t> near;
    std::ranges::copy_if(absent, std::back_inserter(near), [&](std::int32_t building) {
        return buildings_.at(building).overlaps(TickBox::of(seenFrom(tile)));
    });
    return near;
}

void Terrain::leaveOut(std::vector<std::int32_t> absent) {
    if (absent != absent_) {
        absent_ = std::move(absent);
        std::erase_if(rasters_, [&](const auto& held) {
            return held.second->absent != absentNear(held.first, absent_);
        });
    }
}

std::shared_ptr<const Raster> Terrain::rasterWithout(std::span<const std::int32_t> absent,
                                                     TileKey tile) const {
    std::vector<std::int32_t> near = absentNear(tile, absent);
    const auto held = rasters_.find(tile);
    return held != rasters_.end() && held->second->absent == near
               ? held->second
               : std::make_shared<Raster>(make(tile, std::move(near)));
}

void Terrain::keep(const std::shared_ptr<const Raster>& raster) {
    if (!rasters_.contains(raster->key) && raster->absent == absentNear(raster->key, absent_)) {
        rasters_.emplace(raster->key, raster);
    }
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

    level_->bareNavMesh(*workers_);  // Built by all threads, before they would wait for it.
    std::vector<std::shared_ptr<const Raster>> made(missing.size());
    std::atomic<std::size_t> done = 0;
    workers_->forEach(missing.size(), [&](std::size_t i) {
        if (progress == nullptr || !progress->cancelled()) {
            made[i] = rasterWithout(absent_, missing[i]);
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

/// Buildings are no part of the navmesh, so none that rises or falls needs a bake.
Raster Terrain::make(TileKey tile, std::vector<std::int32_t> absent) const {
    const auto isAbsent = [&](std::int32_t building) { return std::ranges::binary_search(absent, building); };
    Surroundings around{sight_, level_->wallsNear(seenFrom(tile), *workers_)};
    std::erase_if(around.walls, [&](const WallSegment& wall) { return isAbsent(wall.building); });
    addEdgesOf(map_->ground, around.walls);
    buildings_.forEachIn(TickBox::of(seenFrom(tile)), [&](std::size_t building) {
        if (!isAbsent(static_cast<std::int32_t>(building))) {
            around.buildings.push_back(&map_->authored.buildings[building]);
        }
    });
    const nav::NavMesh& navMesh = level_->bareNavMesh(*workers_);
    assert(navMesh.settings().tileSize == kTileSize);
    if (meshBounds_.overlaps(seenFrom(tile))) {
        around.meshes = &map_->meshes;
        forEachTileIn(TickBox::of(seenFrom(tile)),
                      [&](TileKey near) { around.walledTiles.push_back(&navMesh.tile(near)); });
    }
    Raster raster = makeRaster(navMesh.tile(tile), around);
    raster.absent = std::move(absent);
    return raster;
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

std::optional<double> Terrain::floorAt(Vec2 point, std::optional<double> height) const {
    const Ticks x = toTicks(point.x);
    const Ticks y = toTicks(point.y);
    const Raster& raster = *rasters_.at(tileAt(x, y));
    std::optional<double> best;
    for (int layer = 0; layer < raster.layers && raster.at(layer, cellAt(x, y)).present; ++layer) {
        const double floor = raster.at(layer, cellAt(x, y)).heightAt(x, y);
        if (!best || (height && std::abs(floor - *height) < std::abs(*best - *height))) {
            best = floor;
        }
    }
    return best;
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
    return !anyWallIn(TickBox::around(x, y, toTicks(fromWalls)), point.z,
                      [&](const Wall& wall, Vec2 a, Vec2 b) {
                          return distanceToSegment(a, b, Vec2(point)) < (wall.ledge ? fromLedges : fromWalls);
                      });
}

bool Terrain::isWallBetween(Vec3 from, Vec2 to) const {
    const Vec2 start(from);
    return anyWallIn(TickBox::of(boundsOf(std::array{start, to})), from.z, [&](const Wall&, Vec2 a, Vec2 b) {
        return cross(b - a, start - a) * cross(b - a, to - a) <= 0 &&
               cross(to - start, a - start) * cross(to - start, b - start) <= 0;
    });
}

/// Of the walls and ledges that stop a unit at a height.
bool Terrain::anyWallIn(const TickBox& box, double height,
                        const std::function<bool(const Wall&, Vec2, Vec2)>& test) const {
    bool any = false;
    forEachTileIn(box, [&](TileKey tile) {
        const Raster& raster = *rasters_.at(tile);
        raster.wallBoxes.forEachIn(box, [&](std::size_t index) {
            const Wall& wall = raster.walls[index];
            const Vec2 from(toMetres(wall.x), toMetres(wall.y));
            any = any || (height > wall.lowest && height < wall.highest &&
                          test(wall, from, from + Vec2(wall.along)));
        });
    });
    return any;
}

}  // namespace backlot::crowd
