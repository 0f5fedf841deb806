#pragma once

#include "navmesh/bake/tile_input.h"
#include "navmesh/navmesh.h"

#include <atomic>
#include <map>
#include <mutex>

namespace backlot::nav {

/// The tiles of one navmesh, each baked once, by whichever thread first asks for it.
class TileStore {
public:
    TileStore(std::shared_ptr<const GeometryIndex> geometry, const Settings& settings,
              std::filesystem::path cacheFolder);

    const GeometryIndex& geometry() const { return *geometry_; }
    const Settings& settings() const { return settings_; }

    TileKey keyAt(Vec2 point) const;
    Box boxOf(TileKey key) const;
    bool withinGeometry(TileKey key) const;

    const Tile& get(TileKey key);
    const Tile* peek(TileKey key);
    NavMesh::Counts counts() const { return {baked_, fromCache_}; }

private:
    struct Slot {
        std::mutex baking;
        std::atomic<bool> ready = false;
        Tile tile;
    };

    Tile make(TileKey key);

    std::shared_ptr<const GeometryIndex> geometry_;
    Settings settings_;
    std::filesystem::path cacheFolder_;
    std::mutex slotsMutex_;
    std::map<TileKey, Slot> slots_;
    std::atomic<std::size_t> baked_ = 0;
    std::atomic<std::size_t> fromCache_ = 0;
};

}  // namespace backlot::nav
