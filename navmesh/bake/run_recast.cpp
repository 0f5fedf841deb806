#include "navmesh/bake/bake.h"
#include "navmesh/bake/stage_recorder.h"
#include "navmesh/plane.h"

#include <Recast.h>

#include <memory>
#include <stdexcept>
#include <string>

// Recast is y-up, so our (x, y, z) is its (x, z, y). That mirrors every winding.

namespace backlot::nav {
namespace {

/// Where spans merge, Recast keeps the greater id; 0 is its own "not walkable".
unsigned char idOf(Area area) {
    return static_cast<unsigned char>(area) + 1;
}

std::array<float, 3> toRecast(Vec3 point) {
    return {static_cast<float>(point.x), static_cast<float>(point.z), static_cast<float>(point.y)};
}

/// One run of Recast's stages over one tile.
class Oven {
public:
    explicit Oven(const TileInput& input, StageRecorder* recorder = nullptr)
        : input_(input), settings_(input.settings), grid_(input.settings), recorder_(recorder) {}

    Tile bake() {
        voxelise();
        markAreas();
        partition();
        note(open_, Fate::SmallRegion);
        polygonise();
        Tile tile{input_.key};
        for (int i = 0; i < mesh_.npolys; ++i) {
            tile.polygons.push_back(polygon(i));
            addDetail(tile, i);
        }
        return tile;
    }

private:
    /// Recast fails only when memory or its 16-bit indices run out.
    void need(bool succeeded, const char* stage) const {
        if (!succeeded) {
            throw std::runtime_error("navmesh tile " + std::to_string(input_.key.x) + ", " +
                                     std::to_string(input_.key.y) + " is too intricate to " + stage);
        }
    }

    template <class... What>
    void note(const What&... what) {
        if (recorder_ != nullptr) {
            recorder_->note(what...);
        }
    }

    int cellsIn(double squareMetres) const {
        return static_cast<int>(squareMetres / (grid_.cellSize * grid_.cellSize));
    }

    void createField(rcHeightfield& field) {
        const bool nothingWalkable = std::ranges::none_of(
            input_.triangles, [&](const Triangle& triangle) { return isWalkable(triangle, settings_); });
        double low = kNever;
        double high = -kNever;
        for (const Triangle& triangle : input_.triangles) {
            if (isWalkable(triangle, settings_) || nothingWalkable) {
                const auto& [a, b, c] = triangle.corners;
                low = std::min({low, a.z, b.z, c.z});
                high = std::max({high, a.z, b.z, c.z});
            }
        }
        high += settings_.agentHeight + 1;
        // A span's height has 13 bits, so a very tall tile gets taller cells.
        const double cellHeight = std::max(settings_.cellHeight, (high - low) / (RC_SPAN_MAX_HEIGHT - 2));
        // Off the round numbers, where rounding would decide which cell a level floor lies in.
        low = (std::floor(low / cellHeight) - 0.75) * cellHeight;
        climb_ = static_cast<int>(std::floor(settings_.agentClimb / cellHeight + 1e-6));
        height_ = static_cast<int>(std::ceil(settings_.agentHeight / cellHeight - 1e-6));
        const int across = grid_.cells + 2 * grid_.border;
        need(rcCreateHeightfield(&context_, field, across, across, toRecast({input_.box.min, low}).data(),
                                 toRecast({input_.box.max, high}).data(), static_cast<float>(grid_.cellSize),
                                 static_cast<float>(cellHeight)),
             "voxelise");
    }

    void rasterise(rcHeightfield& field, Vec3 a, Vec3 b, Vec3 c, unsigned char id) {
        need(rcRasterizeTriangle(&context_, toRecast(a).data(), toRecast(b).data(), toRecast(c).data(), id,
                                 field, climb_),
             "voxelise");
    }

    /// A solid may be thinner than a cell, so marking the cells inside it is not enough.
    void rasteriseWalls(rcHeightfield& field, const Volume& solid) {
        for (std::size_t i = 0; i < solid.outline.size(); ++i) {
            const Vec2 a = solid.outline[i];
            const Vec2 b = solid.outline[(i + 1) % solid.outline.size()];
            rasterise(field, {a, solid.bottom}, {b, solid.bottom}, {b, solid.top}, RC_NULL_AREA);
            rasterise(field, {a, solid.bottom}, {b, solid.top}, {a, solid.top}, RC_NULL_AREA);
        }
    }

    void voxelise() {
        rcHeightfield field;
        createField(field);
        for (const Triangle& triangle : input_.triangles) {
            // The upright side of something blocked may still be a step onto what lies behind it.
            const bool marked = isWalkable({triangle.corners}, settings_);
            const auto& [a, b, c] = triangle.corners;
            rasterise(field, a, b, c, marked ? idOf(triangle.area) : RC_NULL_AREA);
        }
        for (const Volume& volume : input_.volumes) {
            if (volume.area == Area::Blocked) {
                rasteriseWalls(field, volume);
            }
        }
        if (settings_.stepOverLowObstacles != 0) {
            rcFilterLowHangingWalkableObstacles(&context_, climb_, field);
        }
        note(field, Fate::Steep);
        if (settings_.avoidLedges != 0) {
            rcFilterLedgeSpans(&context_, height_, climb_, field);
        }
        note(field, Fate::Ledge);
        if (settings_.needHeadroom != 0) {
            rcFilterWalkableLowHeightSpans(&context_, height_, field);
        }
        note(field, Fate::LowCeiling);
        need(rcBuildCompactHeightfield(&context_, height_, climb_, field, open_), "voxelise");
    }

    void paint(const Volume& volume) {
        std::vector<float> corners;
        for (const Vec2 corner : volume.outline) {
            const std::array<float, 3> point = toRecast({corner, 0});
            corners.insert(corners.end(), point.begin(), point.end());
        }
        const bool solid = volume.area == Area::Blocked;
        // Despite its name, this takes any outline.
        rcMarkConvexPolyArea(&context_, corners.data(), static_cast<int>(volume.outline.size()),
                             static_cast<float>(volume.bottom - (solid ? settings_.agentHeight : 0)),
                             static_cast<float>(volume.top) + 2 * open_.ch,
                             solid ? RC_NULL_AREA : idOf(volume.area), open_);
    }

    void markAreas() {
        std::replace(open_.areas, open_.areas + open_.spanCount, idOf(Area::Blocked), RC_NULL_AREA);
        for (const Volume& volume : input_.volumes) {
            paint(volume);
        }
        note(open_, Fate::Blocked);
        need(rcErodeWalkableArea(&context_, grid_.radius, open_), "erode");
        note(open_, Fate::Eroded);
    }

    void partition() {
        const int smallest = cellsIn(settings_.smallestRegion);
        const int merged = cellsIn(settings_.mergedRegion);
        if (settings_.partition == 0) {
            need(rcBuildDistanceField(&context_, open_) &&
                     rcBuildRegions(&context_, open_, grid_.border, smallest, merged),
                 "partition");
        } else if (settings_.partition == 1) {
            need(rcBuildRegionsMonotone(&context_, open_, grid_.border, smallest, merged), "partition");
        } else {
            need(rcBuildLayerRegions(&context_, open_, grid_.border, smallest), "partition");
        }
    }

    void polygonise() {
        rcContourSet contours;
        need(rcBuildContours(&context_, open_, static_cast<float>(settings_.edgeError),
                             static_cast<int>(settings_.longestEdge / grid_.cellSize), contours),
             "outline");
        note(contours);
        if (contours.nconts == 0) {
            return;
        }
        need(rcBuildPolyMesh(&context_, contours, static_cast<int>(settings_.polygonCorners), mesh_),
             "split into polygons");
        const double spacing = std::max(settings_.detailSpacing, grid_.cellSize);
        need(rcBuildPolyMeshDetail(&context_, mesh_, open_, static_cast<float>(spacing),
                                   static_cast<float>(settings_.detailError), *detail_),
             "sample");
    }

    Vec3 corner(unsigned short vertex) const {
        const unsigned short* cell = mesh_.verts + 3 * vertex;
        return {cell[0] * settings_.tileSize / grid_.cells, cell[2] * settings_.tileSize / grid_.cells,
                mesh_.bmin[1] + cell[1] * mesh_.ch};
    }

    static std::int32_t neighbour(unsigned short code) {
        constexpr unsigned short kPortalBit = 0x8000;
        if (code == RC_MESH_NULL_IDX) {
            return kWall;
        }
        return (code & kPortalBit) != 0 ? kTileBorder : code;
    }

    Polygon polygon(int index) const {
        const unsigned short* vertices = mesh_.polys + index * 2 * mesh_.nvp;
        const auto count = static_cast<std::uint32_t>(
            std::find(vertices, vertices + mesh_.nvp, RC_MESH_NULL_IDX) - vertices);
        Polygon result{.cornerCount = count, .area = static_cast<Area>(mesh_.areas[index] - 1)};
        for (std::uint32_t i = 0; i < count; ++i) {
            result.corners[i] = corner(vertices[count - 1 - i]);
            result.neighbours[i] = neighbour(vertices[mesh_.nvp + (2 * count - 2 - i) % count]);
        }
        return result;
    }

    void addDetail(Tile& tile, int index) const {
        Polygon& owner = tile.polygons.back();
        const unsigned int* part = detail_->meshes + 4 * index;
        const auto vertex = [&](unsigned char i) -> Vec3 {
            if (i < owner.cornerCount) {
                return owner.corners[owner.cornerCount - 1 - i];
            }
            const float* point = detail_->verts + 3 * (part[0] + i);
            return {point[0], point[2], point[1]};
        };
        owner.firstTriangle = static_cast<std::uint32_t>(tile.triangles.size());
        for (unsigned int i = 0; i < part[3]; ++i) {
            const unsigned char* corners = detail_->tris + 4 * (part[2] + i);
            Triangle triangle{{vertex(corners[0]), vertex(corners[1]), vertex(corners[2])}, owner.area};
            if (side(triangle.corners[0], triangle.corners[1], triangle.corners[2]) < 0) {
                std::swap(triangle.corners[1], triangle.corners[2]);
            }
            tile.triangles.push_back(triangle);
        }
        // Recast gives up on a few slivers, and every polygon needs a surface.
        for (std::uint32_t i = 2; part[3] == 0 && i < owner.cornerCount; ++i) {
            tile.triangles.push_back(
                {{owner.corners[0], owner.corners[i - 1], owner.corners[i]}, owner.area});
        }
        owner.triangleCount = static_cast<std::uint32_t>(tile.triangles.size()) - owner.firstTriangle;
    }

    const TileInput& input_;
    const Settings& settings_;
    TileGrid grid_;
    StageRecorder* recorder_;
    int climb_ = 0;   // cells
    int height_ = 0;  // cells
    rcContext context_{false};
    rcCompactHeightfield open_;
    rcPolyMesh mesh_;
    std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail_{rcAllocPolyMeshDetail(),
                                                                           rcFreePolyMeshDetail};
};

}  // namespace

Tile runRecast(const TileInput& input) {
    return Oven(input).bake();
}

Stages recordStages(const TileInput& input) {
    StageRecorder recorder(input);
    if (!input.triangles.empty()) {
        Oven(input, &recorder).bake();
    }
    return std::move(recorder.stages);
}

}  // namespace backlot::nav
