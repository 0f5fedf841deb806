#include "core/map/mesh_limits.h"

#include "core/map/mesh_surfaces.h"

#include <fmt/core.h>

namespace backlot {

Result<> checkPlacing(const PlacedMesh& mesh) {
    constexpr double kLargest = 50;     // km
    constexpr double kFurthest = 1000;  // km from the origin
    if (!mesh.geometry) {
        return {};
    }
    const std::array<Vec3, 8> box = placedBox(mesh);
    const double across = glm::distance(box[0], box[6]) / 1000;
    const double away = glm::length(box[0]) / 1000;
    if (across > kLargest || away > kFurthest) {
        return failure(
            "", fmt::format("the mesh would be {:.0f} km across and {:.0f} km from the origin, and the "
                            "limits are {} and {}; check its scale",
                            across, away, kLargest, kFurthest));
    }
    return {};
}

}  // namespace backlot
