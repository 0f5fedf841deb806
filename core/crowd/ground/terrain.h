#pragma once

#include "core/crowd/ground/raster.h"
#include "core/map/level/level_navmesh.h"

#include <unordered_map>

namespace backlot::crowd {

/// The rasters of a map, each made when it is first needed. They are derived data: no answer depends on
/// which of them are held. Const members may run on many threads at once.
class Terrain {
public:
    /// The first three must outlive it.
    Terrain(const Map& map, const LevelNavMesh& level, const Workers& workers, double largestRadius);

    const Map& map() const { return *map_; }

    /// Sets which buildings do not stand, in rising order, and drops the rasters which that changes.
    void leaveOut(std::vector<std::int32_t> absent);

    /// The raster of a tile as it is without some buildings, whichever the terrain leaves out.
    std::shared_ptr<const Raster> rasterWithout(std::span<const std::int32_t> absent, TileKey tile) const;
    /// Holds on to one that rasterWithout made, if it is the terrain's own.
    void keep(const std::shared_ptr<const Raster>& raster);

    /// Makes the rasters that are missing, and drops unused ones if it holds too many. False if cancelled.
    bool require(std::span<const TileKey> tiles, Progress* progress = nullptr);

    /// Null unless the tile has been required.
    const Raster* find(TileKey tile) const;
    /// Of required tiles. They are kept while they are shared.
    std::vector<std::shared_ptr<const Raster>> share(std::span<const TileKey> tiles) const;

    /// Around all that can be walked on.
    const Bounds& extent() const { return extent_; }
    /// The part of `bounds` that lies in the extent.
    Bounds clip(const Bounds& bounds) const;

    /// The floor nearest a height, or with none the lowest. Its tile must have been required.
    std::optional<double> floorAt(Vec2 point, std::optional<double> height = {}) const;

    /// The height of the floor near `height` in the point's cell or in one beside it.
    std::optional<float> floorBeside(Ticks x, Ticks y, float height) const;

    /// Whether a wall or ledge on the floor at `from.z` crosses a line. Its tiles must have been required.
    bool isWallBetween(Vec3 from, Vec2 to) const;

    /// Whether a unit may stand at a point on the floor at `point.z`. The tiles that it touches must have
    /// been required.
    bool hasRoomAt(Vec3 point, double radius) const;

private:
    struct Hasher {
        std::size_t operator()(TileKey key) const {
            return std::size_t(std::uint32_t(key.x)) * 65599 + std::uint32_t(key.y);
        }
    };

    bool anyWallIn(const TickBox& box, double height,
                   const std::function<bool(const Wall&, Vec2 from, Vec2 to)>& test) const;
    Bounds seenFrom(TileKey tile) const;
    std::vector<std::int32_t> absentNear(TileKey tile, std::span<const std::int32_t> absent) const;
    Raster make(TileKey tile, std::vector<std::int32_t> absent) const;
    void dropUnusedExcept(std::span<const TileKey> tiles);

    const Map* map_;
    const LevelNavMesh* level_;
    const Workers* workers_;
    double sight_;
    Bounds extent_;
    Bounds meshBounds_;
    BoxTree buildings_;
    std::vector<std::int32_t> absent_;
    std::unordered_map<TileKey, std::shared_ptr<const Raster>, Hasher> rasters_;
};

}  // namespace backlot::crowd
