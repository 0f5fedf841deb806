#include "widgets/viewport/navmesh_stages.h"

namespace backlot::ui {
namespace {

constexpr Vec3 kStageLift{0, 0, 0.08};

/// In the order of nav::Fate.
constexpr std::pair<const char*, Colour> kFates[] = {
    {"Too steep", 0xFFFF4A38}, {"Beside a drop", 0xFFE08CBC}, {"Too low", 0xFFB79CE0},
    {"Blocked", 0xFF59626F},   {"Eroded", 0xFFFFC533},        {"Region too small", 0xFFFFFFFF},
    {"Walkable", 0xFF2F9FD8}};

/// Transparent for one that is not drawn.
Colour voxelColour(const nav::Voxel& voxel, NavStage stage) {
    if (stage == NavStage::Voxels) {
        return withAlpha(kFates[static_cast<std::size_t>(voxel.fate)].second, 0xB0);
    }
    return voxel.fate == nav::Fate::Kept ? withAlpha(colours::ofCrowd(voxel.region), 0x90) : 0;
}

}  // namespace

void addStage(Mesh& mesh, const nav::Stages& stages, NavStage stage) {
    if (stage == NavStage::Contours) {
        for (const nav::Contour& contour : stages.contours) {
            for (std::size_t i = 0; i < contour.corners.size(); ++i) {
                mesh.addLine(Layer::OverlayEdges, contour.corners[i] + kStageLift,
                             contour.corners[(i + 1) % contour.corners.size()] + kStageLift,
                             colours::ofCrowd(contour.region));
            }
        }
        return;
    }
    // Like voxels in a row become one quad.
    const double half = stages.cellSize / 2;
    const std::vector<nav::Voxel>& voxels = stages.voxels;
    for (std::size_t first = 0, end = 1; first < voxels.size(); first = end++) {
        const Colour colour = voxelColour(voxels[first], stage);
        while (end < voxels.size() && voxelColour(voxels[end], stage) == colour &&
               glm::distance(voxels[end].at, voxels[end - 1].at + Vec3(stages.cellSize, 0, 0)) < 1e-4) {
            ++end;
        }
        const Vec3 west = voxels[first].at + kStageLift;
        const Vec3 east = voxels[end - 1].at + kStageLift;
        if (colour != 0) {
            mesh.addQuad(Layer::Overlay,
                         {west + Vec3(-half, -half, 0), east + Vec3(half, -half, 0),
                          east + Vec3(half, half, 0), west + Vec3(-half, half, 0)},
                         colour);
        }
    }
}

std::vector<Legend::Key> keysOfStage(NavStage stage) {
    std::vector<Legend::Key> keys;
    for (std::size_t fate = 0; stage == NavStage::Voxels && fate < std::size(kFates); ++fate) {
        keys.push_back({Glyph::Square, kFates[fate].second, kFates[fate].first});
    }
    return keys;
}

}  // namespace backlot::ui
