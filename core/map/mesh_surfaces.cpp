#include "core/map/mesh_surfaces.h"

#include "navmesh/plane.h"

namespace backlot {
namespace {

bool isYUp(const PlacedMesh& mesh) {
    return (mesh.up == UpAxis::Auto ? mesh.geometry->up : mesh.up) == UpAxis::Y;
}

Vec3 upright(const PlacedMesh& mesh, Vec3 point) {
    return isYUp(mesh) ? Vec3(point.x, -point.z, point.y) : point;
}

Vec3 onMap(const PlacedMesh& mesh, Vec2 forward, Vec3 point) {
    return mesh.at +
           Vec3(forward * point.x + leftOf(forward) * point.y, point.z * mesh.heightScale) * mesh.scale;
}

}  // namespace

Vec3 placedPoint(const PlacedMesh& mesh, Vec3 point) {
    return onMap(mesh, directionOf(mesh.heading), upright(mesh, point));
}

std::array<Vec3, 8> placedBox(const PlacedMesh& mesh) {
    const Vec3 a = upright(mesh, mesh.geometry->min);
    const Vec3 b = upright(mesh, mesh.geometry->max);
    const Vec3 low = glm::min(a, b);
    const Vec3 high = glm::max(a, b);
    const std::array<Vec2, 4> plan = nav::cornersOf({Vec2(low), Vec2(high)});
    std::array<Vec3, 8> corners{};
    for (std::size_t i = 0; i < corners.size(); ++i) {
        corners[i] = onMap(mesh, directionOf(mesh.heading), {plan[i % 4], i < 4 ? low.z : high.z});
    }
    return corners;
}

MeshSurfaces::MeshSurfaces(std::span<const PlacedMesh> meshes) {
    std::vector<nav::Box> boxes;
    for (const PlacedMesh& mesh : meshes) {
        if (!mesh.geometry) {
            continue;
        }
        const Vec2 forward = directionOf(mesh.heading);
        for (const MeshGeometry::Face& face : mesh.geometry->faces) {
            nav::Triangle& triangle = triangles_.emplace_back();
            triangle.area = static_cast<nav::Area>(face.area);
            for (std::size_t i = 0; i < 3; ++i) {
                triangle.corners[i] =
                    onMap(mesh, forward, upright(mesh, mesh.geometry->vertices[face.corners[i]]));
            }
            boxes.push_back(nav::boxAround(triangle.corners));
        }
    }
    grid_ = nav::BoxGrid(std::move(boxes));
}

Bounds MeshSurfaces::bounds() const {
    return triangles_.empty() ? Bounds() : Bounds{grid_.bounds().min, grid_.bounds().max};
}

std::vector<double> MeshSurfaces::floorsAt(Vec2 point) const {
    constexpr double kSteepest = 0.5;  // The cosine of the slope.
    std::vector<double> floors;
    for (const std::uint32_t index : grid_.touching({point, point})) {
        const auto& [a, b, c] = triangles_[index].corners;
        const Vec3 normal = glm::cross(b - a, c - a);
        if (normal.z > kSteepest * glm::length(normal) && nav::side(a, b, point) >= 0 &&
            nav::side(b, c, point) >= 0 && nav::side(c, a, point) >= 0) {
            floors.push_back(a.z - glm::dot(Vec2(normal), point - Vec2(a)) / normal.z);
        }
    }
    std::ranges::sort(floors);
    return floors;
}

}  // namespace backlot
