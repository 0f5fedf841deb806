#pragma once

#include "navmesh/settings.h"
#include "navmesh/tile.h"

#include <filesystem>
#include <functional>
#include <memory>

namespace backlot::nav {

class GeometryIndex;
class TileStore;
struct Diagnosis;
struct Island;
struct Stages;

/// Sorts geometry by place, once for all the navmeshes that are baked from it.
std::shared_ptr<const GeometryIndex> indexGeometry(Geometry geometry);

/// Where this user's programs keep baked tiles; empty if the user has no cache folder.
std::filesystem::path userCacheFolder();

/// Calls `work` with each index below `count`, in any order and on any threads. Empty means one by one.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// Told the fraction that is done, from any thread; returns false to cancel.
using OnProgress = std::function<bool(double fraction)>;

/// Without a height, a spot lies on the lowest walkable surface.
struct Spot {
    Vec2 at{0};
    std::optional<double> z;
};

enum class PathStatus : std::uint8_t {
    Complete,  ///< It ends at the goal, or as near as the agent's radius allows.
    Partial,   ///< The goal is out of reach, and it ends at the nearest point that is not.
    None       ///< The start is not on the navmesh.
};

/// "complete", "partial" or "none".
std::string_view keyOf(PathStatus status);

struct Path {
    PathStatus status = PathStatus::None;
    double length = 0;  ///< m
    std::vector<Vec3> points;
    std::vector<std::size_t> links;  ///< From each of these points, an off-mesh link leads to the next.

    bool operator==(const Path&) const = default;
};

struct PathOptions {
    /// What a metre costs in each Area; above 0. An infinite cost closes the area.
    std::array<double, kWalkableAreas> costs{1, 1, 1, 1};
    ParallelFor parallel;  ///< Bakes the tiles that the search needs; it changes no result.
    bool takesLinks = true;
};

/// A navmesh that is logically complete: each tile is baked when it is first needed, and no answer depends
/// on what has been baked so far. Any thread may call any member.
class NavMesh {
public:
    /// The settings must have no problemWith them. Baked tiles are kept in `cacheFolder` unless it is empty.
    NavMesh(std::shared_ptr<const GeometryIndex> geometry, const Settings& settings,
            std::filesystem::path cacheFolder = {});
    ~NavMesh();

    const Settings& settings() const;

    TileKey tileAt(Vec2 point) const;
    Box boxOf(TileKey key) const;
    /// The tiles that touch both the box and the geometry's bounds, row by row.
    std::vector<TileKey> tilesIn(const Box& box) const;

    /// Waits for the tile to be baked. It lives as long as the navmesh, and is empty beyond the geometry.
    const Tile& tile(TileKey key) const;
    /// Bakes ahead of need. False if cancelled.
    bool bake(std::span<const TileKey> keys, const ParallelFor& parallel = {},
              const OnProgress& onProgress = {}) const;

    struct Counts {
        std::size_t baked = 0;
        std::size_t fromCache = 0;
    };
    Counts counts() const;

    /// The nearest point of the navmesh within `reach` metres.
    std::optional<Vec3> nearest(const Spot& spot, double reach) const;
    Path path(const Spot& from, const Spot& to, const PathOptions& options = {}) const;

    // For people who tune it. These need navmesh/stages.h and navmesh/diagnosis.h.
    /// Bakes the tile afresh, and keeps what each stage made.
    Stages stages(TileKey key) const;
    Diagnosis diagnose(const Spot& spot) const;
    /// The parts that lie wholly within these tiles and have no way to the rest, largest first.
    std::vector<Island> islands(std::span<const TileKey> keys) const;

private:
    std::unique_ptr<TileStore> tiles_;
};

}  // namespace backlot::nav
