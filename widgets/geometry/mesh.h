#pragma once

#include "widgets/geometry/colours.h"

#include <array>
#include <bitset>
#include <map>
#include <span>
#include <vector>

namespace backlot::ui {

/// What is drawn with one OpenGL state. The last four hold lines, the others triangles.
enum class Layer : std::uint8_t {
    Ground,
    Paving,
    Markings,
    Walls,
    Roofs,
    Parapets,
    Props,
    Meshes,
    Overlay,
    Grid,
    RoadLines,
    RoofEdges,
    OverlayEdges
};
inline constexpr std::size_t kLayers = static_cast<std::size_t>(Layer::OverlayEdges) + 1;

using LayerSet = std::bitset<kLayers>;

struct Vertex {
    Vec3f offset;  ///< m from its chunk's origin
    Colour colour;
    Vec2f facade;  ///< On a wall: window bays along it, and storeys up it.
};

/// The vertices of one building among those of a layer.
struct BuildingPart {
    std::int32_t building = 0;
    int begin = 0;
    int end = 0;
};

/// The geometry of one patch of the map, which is culled as a whole and has an origin of its own.
struct Chunk {
    Vec3 origin{0};
    Bounds bounds;
    double low = kInfinity;
    double high = -kInfinity;
    std::array<std::vector<Vertex>, kLayers> layers;
    std::array<std::vector<BuildingPart>, kLayers> parts;  ///< In the order of their vertices.
};

/// Geometry that stands still, sorted by place and layer.
class Mesh {
public:
    /// Chunks are sized so that a few hundred at most cover `extent`.
    explicit Mesh(const Bounds& extent)
        : chunkSize_(std::max({120.0, extent.size().x / 24, extent.size().y / 24})) {}

    /// Adds one triangle or line. Returns its vertices, which are valid until the next is added.
    std::span<Vertex> add(Layer layer, std::span<const Vec3> corners, Colour colour);
    void addLine(Layer layer, Vec3 from, Vec3 to, Colour colour) { add(layer, std::array{from, to}, colour); }
    void addQuad(Layer layer, const std::array<Vec3, 4>& corners, Colour colour);

    /// What is added from now on is part of this building, or with -1 of none, so that it can be left out.
    void beginBuilding(std::int32_t building) { building_ = building; }

    const std::map<std::pair<int, int>, Chunk>& chunks() const { return chunks_; }

private:
    double chunkSize_;
    std::int32_t building_ = -1;
    std::map<std::pair<int, int>, Chunk> chunks_;
};

}  // namespace backlot::ui
