#include "navmesh/bake/tile_store.h"

#include "navmesh/bake/bake.h"
#include "navmesh/bake/tile_cache.h"
#include "navmesh/plane.h"

#include <cassert>

namespace backlot::nav {

TileStore::TileStore(std::shared_ptr<const GeometryIndex> geometry, const Settings& settings,
                     std::filesystem::path cacheFolder)
    : geometry_(std::move(geometry)), settings_(settings), cacheFolder_(std::move(cacheFolder)) {
    assert(!problemWith(settings));
}

TileKey TileStore::keyAt(Vec2 point) const {
    const auto indexOf = [&](double metres) {
        constexpr double kFarthest = 1e9;  // tiles; fmin and fmax also catch NaN
        return static_cast<std::int32_t>(
            std::fmin(std::fmax(std::floor(metres / settings_.tileSize), -kFarthest), kFarthest));
    };
    return {indexOf(point.x), indexOf(point.y)};
}

Box TileStore::boxOf(TileKey key) const {
    const Vec2 origin = Vec2(key.x, key.y) * settings_.tileSize;
    return {origin, origin + settings_.tileSize};
}

bool TileStore::withinGeometry(TileKey key) const {
    return touch(boxOf(key), geometry_->triangles.bounds());
}

const Tile& TileStore::get(TileKey key) {
    std::unique_lock slotsLock(slotsMutex_);
    Slot& slot = slots_[key];
    slotsLock.unlock();
    const std::scoped_lock lock(slot.baking);
    if (!slot.ready) {
        slot.tile = make(key);
        slot.ready = true;
    }
    return slot.tile;
}

const Tile* TileStore::peek(TileKey key) {
    const std::scoped_lock lock(slotsMutex_);
    const auto slot = slots_.find(key);
    return slot != slots_.end() && slot->second.ready ? &slot->second.tile : nullptr;
}

Tile TileStore::make(TileKey key) {
    const TileInput input = gatherInput(*geometry_, settings_, key);
    const std::uint64_t hash = input.hash();
    if (std::optional<Tile> plain = plainTile(input)) {
        plain->hash = hash;
        ++baked_;
        return std::move(*plain);
    }
    if (!cacheFolder_.empty()) {
        if (std::optional<Tile> cached = loadTile(cacheFolder_, hash)) {
            ++fromCache_;
            return std::move(*cached);
        }
    }
    Tile tile = runRecast(input);
    settle(tile, input);
    tile.hash = hash;
    ++baked_;
    if (!cacheFolder_.empty()) {
        saveTile(cacheFolder_, tile);
    }
    return tile;
}

}  // namespace backlot::nav
