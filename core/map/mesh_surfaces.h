#pragma once

#include "core/map/scenery.h"
#include "navmesh/box_grid.h"

namespace backlot {

/// Where a point of a mesh's file lies on the map. The mesh must have its geometry.
Vec3 placedPoint(const PlacedMesh& mesh, Vec3 point);

/// The corners of the box round a mesh, on the map: those of its base in order, then those above them.
std::array<Vec3, 8> placedBox(const PlacedMesh& mesh);

/// The triangles of a map's meshes, where they stand.
class MeshSurfaces {
public:
    MeshSurfaces() = default;
    /// Meshes whose files have not been read are passed over.
    explicit MeshSurfaces(std::span<const PlacedMesh> meshes);

    const std::vector<nav::Triangle>& triangles() const { return triangles_; }
    Bounds bounds() const;

    /// The heights of the surfaces over a point that are level enough to stand on, from the lowest up.
    std::vector<double> floorsAt(Vec2 point) const;

private:
    std::vector<nav::Triangle> triangles_;
    nav::BoxGrid grid_;
};

}  // namespace backlot
