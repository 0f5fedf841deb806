#include "widgets/geometry/mesh.h"

namespace backlot::ui {

std::span<Vertex> Mesh::add(Layer layer, std::span<const Vec3> corners, Colour colour) {
    const Vec2 cell = glm::floor(Vec2(corners[0]) / chunkSize_);
    Chunk& chunk = chunks_[{static_cast<int>(cell.x), static_cast<int>(cell.y)}];
    chunk.origin = {cell * chunkSize_, 0};
    std::vector<Vertex>& vertices = chunk.layers[static_cast<std::size_t>(layer)];
    if (building_ >= 0) {
        std::vector<BuildingPart>& parts = chunk.parts[static_cast<std::size_t>(layer)];
        const auto begin = static_cast<int>(vertices.size());
        if (parts.empty() || parts.back().building != building_ || parts.back().end != begin) {
            parts.push_back({building_, begin, begin});
        }
        parts.back().end += static_cast<int>(corners.size());
    }
    for (const Vec3& corner : corners) {
        chunk.bounds.add(Vec2(corner));
        chunk.low = std::min(chunk.low, corner.z);
        chunk.high = std::max(chunk.high, corner.z);
        vertices.push_back({Vec3f(corner - chunk.origin), colour, Vec2f(0)});
    }
    return std::span(vertices).last(corners.size());
}

void Mesh::addQuad(Layer layer, const std::array<Vec3, 4>& corners, Colour colour) {
    add(layer, std::array{corners[0], corners[1], corners[2]}, colour);
    add(layer, std::array{corners[0], corners[2], corners[3]}, colour);
}

}  // namespace backlot::ui
