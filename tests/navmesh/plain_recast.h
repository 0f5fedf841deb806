#pragma once

#include "navmesh/geometry.h"
#include "navmesh/settings.h"

#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <cmath>
#include <memory>
#include <stdexcept>

// All inline, because the benchmarks use it too.

namespace backlot::nav {

/// Recast and Detour called directly, with none of Backlot's code between. Points are taken to their axes,
/// where y is up, and back.
class PlainRecast {
public:
    enum class Tiling : std::uint8_t { Solo, Tiled };

    struct Route {
        bool found = false;
        bool complete = false;
        double length = 0;
    };

    PlainRecast(std::span<const Triangle> triangles, const Settings& settings, Tiling tiling)
        : settings_(settings) {
        for (const Triangle& triangle : triangles) {
            for (const Vec3 corner : triangle.corners) {
                vertices_.push_back(yUp(corner));
                low_ = glm::min(low_, vertices_.back());
                high_ = glm::max(high_, vertices_.back());
            }
        }
        const auto cell = static_cast<float>(settings.cellSize);
        const glm::ivec2 cells(glm::ceil(glm::vec2(high_.x - low_.x, high_.z - low_.z) / cell));
        const int across = static_cast<int>(std::lround(settings.tileSize / settings.cellSize));
        tile_ = tiling == Tiling::Solo ? cells : glm::ivec2(across);
        border_ = tiling == Tiling::Solo ? 0 : cellsIn(settings.agentRadius) + 3;
        const glm::ivec2 tiles = (cells + tile_ - 1) / tile_;
        const dtNavMeshParams params{
            {low_.x, low_.y, low_.z}, tile_.x * cell, tile_.y * cell, tiles.x * tiles.y, 1 << 14};
        need(dtStatusSucceed(mesh_.init(&params)));
        for (int i = 0; i < tiles.x * tiles.y; ++i) {
            bake({i % tiles.x, i / tiles.x});
        }
    }

    Route route(Vec3 from, Vec3 to) const {
        constexpr int kMost = 1024;
        dtNavMeshQuery query;
        query.init(&mesh_, 65535);
        const dtQueryFilter filter;
        const glm::vec3 extent(2, 4, 2);
        std::array<glm::vec3, 2> ends{yUp(from), yUp(to)};
        std::array<dtPolyRef, 2> refs{};
        for (std::size_t i = 0; i < 2; ++i) {
            query.findNearestPoly(&glm::vec3(ends[i])[0], &extent.x, &filter, &refs[i], &ends[i].x);
        }
        std::vector<dtPolyRef> corridor(kMost);
        std::vector<glm::vec3> corners(kMost);
        int count = 0;
        if (dtStatusFailed(query.findPath(refs[0], refs[1], &ends[0].x, &ends[1].x, &filter, corridor.data(),
                                          &count, kMost))) {
            return {};
        }
        Route route{true, corridor[count - 1] == refs[1]};
        query.findStraightPath(&ends[0].x, &ends[1].x, corridor.data(), count, &corners[0].x, nullptr,
                               nullptr, &count, kMost);
        for (int i = 1; i < count; ++i) {
            route.length += glm::distance(corners[i - 1], corners[i]);
        }
        return route;
    }

private:
    static glm::vec3 yUp(Vec3 point) { return {point.x, point.z, -point.y}; }
    static void need(bool succeeded) {
        succeeded ? void() : throw std::runtime_error("Recast or Detour failed");
    }
    int cellsIn(double metres) const {
        return static_cast<int>(std::ceil(metres / settings_.cellSize - 1e-6));
    }

    void voxelise(glm::ivec2 tile, rcCompactHeightfield& open) {
        const auto cell = static_cast<float>(settings_.cellSize);
        const glm::vec2 first = glm::vec2(low_.x, low_.z) + glm::vec2(tile * tile_ - border_) * cell;
        const glm::ivec2 size = tile_ + 2 * border_;
        const glm::vec3 min(first.x, low_.y, first.y);
        const glm::vec3 max(first.x + size.x * cell, high_.y, first.y + size.y * cell);
        std::vector<int> indices;
        for (int i = 0; i < std::ssize(vertices_); i += 3) {
            const glm::vec3 a = glm::min(vertices_[i], glm::min(vertices_[i + 1], vertices_[i + 2]));
            const glm::vec3 b = glm::max(vertices_[i], glm::max(vertices_[i + 1], vertices_[i + 2]));
            if (a.x <= max.x && b.x >= min.x && a.z <= max.z && b.z >= min.z) {
                indices.insert(indices.end(), {i, i + 1, i + 2});
            }
        }
        const auto count = static_cast<int>(indices.size() / 3);
        const auto all = static_cast<int>(vertices_.size());
        const auto climb = static_cast<int>(std::floor(settings_.agentClimb / settings_.cellHeight + 1e-6));
        const auto height = static_cast<int>(std::ceil(settings_.agentHeight / settings_.cellHeight - 1e-6));
        std::vector<unsigned char> areas(count);
        rcHeightfield field;
        need(rcCreateHeightfield(&context_, field, size.x, size.y, &min.x, &max.x, cell,
                                 settings_.cellHeight));
        rcMarkWalkableTriangles(&context_, settings_.agentSlope, &vertices_[0].x, all, indices.data(), count,
                                areas.data());
        need(rcRasterizeTriangles(&context_, &vertices_[0].x, all, indices.data(), areas.data(), count, field,
                                  climb));
        rcFilterLowHangingWalkableObstacles(&context_, climb, field);
        rcFilterLedgeSpans(&context_, height, climb, field);
        rcFilterWalkableLowHeightSpans(&context_, height, field);
        need(rcBuildCompactHeightfield(&context_, height, climb, field, open));
    }

    void bake(glm::ivec2 tile) {
        const double cellArea = settings_.cellSize * settings_.cellSize;
        rcCompactHeightfield open;
        rcContourSet contours;
        rcPolyMesh polygons;
        const std::unique_ptr<rcPolyMeshDetail, void (*)(rcPolyMeshDetail*)> detail(rcAllocPolyMeshDetail(),
                                                                                    rcFreePolyMeshDetail);
        voxelise(tile, open);
        need(rcErodeWalkableArea(&context_, cellsIn(settings_.agentRadius), open) &&
             rcBuildDistanceField(&context_, open) &&
             rcBuildRegions(&context_, open, border_, settings_.smallestRegion / cellArea,
                            settings_.mergedRegion / cellArea) &&
             rcBuildContours(&context_, open, settings_.edgeError, settings_.longestEdge / settings_.cellSize,
                             contours));
        if (contours.nconts == 0) {
            return;
        }
        need(rcBuildPolyMesh(&context_, contours, settings_.polygonCorners, polygons) &&
             rcBuildPolyMeshDetail(&context_, polygons, open, settings_.detailSpacing, settings_.detailError,
                                   *detail));
        std::fill_n(polygons.flags, polygons.npolys, 1);
        dtNavMeshCreateParams made{.verts = polygons.verts,
                                   .vertCount = polygons.nverts,
                                   .polys = polygons.polys,
                                   .polyFlags = polygons.flags,
                                   .polyAreas = polygons.areas,
                                   .polyCount = polygons.npolys,
                                   .nvp = polygons.nvp,
                                   .detailMeshes = detail->meshes,
                                   .detailVerts = detail->verts,
                                   .detailVertsCount = detail->nverts,
                                   .detailTris = detail->tris,
                                   .detailTriCount = detail->ntris,
                                   .tileX = tile.x,
                                   .tileY = tile.y,
                                   .walkableHeight = static_cast<float>(settings_.agentHeight),
                                   .walkableRadius = static_cast<float>(settings_.agentRadius),
                                   .walkableClimb = static_cast<float>(settings_.agentClimb),
                                   .cs = polygons.cs,
                                   .ch = polygons.ch};
        std::copy_n(polygons.bmin, 3, made.bmin);
        std::copy_n(polygons.bmax, 3, made.bmax);
        unsigned char* data = nullptr;
        int size = 0;
        need(dtCreateNavMeshData(&made, &data, &size) &&
             dtStatusSucceed(mesh_.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)));
    }

    Settings settings_;
    std::vector<glm::vec3> vertices_;
    glm::vec3 low_{1e30F};
    glm::vec3 high_{-1e30F};
    glm::ivec2 tile_{0};  ///< Cells across one.
    int border_ = 0;
    rcContext context_{false};
    dtNavMesh mesh_;
};

}  // namespace backlot::nav
