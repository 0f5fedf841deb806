#include "core/replay/recording/mesh_bytes.h"

#include "core/replay/recording/plain_data.h"

namespace backlot::recording {

Bytes bytesOfMesh(const MeshGeometry& mesh) {
    std::vector<std::array<std::uint32_t, 4>> faces;
    faces.reserve(mesh.faces.size());
    for (const MeshGeometry::Face& face : mesh.faces) {
        faces.push_back(
            {face.corners[0], face.corners[1], face.corners[2], static_cast<std::uint32_t>(face.area)});
    }
    Bytes bytes;
    putList(bytes, std::vector<std::uint8_t>{mesh.up == UpAxis::Z});
    putList(bytes, std::vector{mesh.min, mesh.max});
    putList(bytes, mesh.vertices);
    putList(bytes, faces);
    return bytes;
}

std::optional<MeshGeometry> takeMesh(std::span<const std::byte>& in) {
    const auto zIsUp = takeList<std::uint8_t>(in);
    const auto corners = takeList<Vec3>(in);
    if (zIsUp.size() != 1 || corners.size() != 2) {
        return std::nullopt;
    }
    MeshGeometry mesh{.up = zIsUp[0] != 0 ? UpAxis::Z : UpAxis::Y,
                      .vertices = takeList<Vec3>(in),
                      .min = corners[0],
                      .max = corners[1]};
    for (const auto& [a, b, c, area] : takeList<std::array<std::uint32_t, 4>>(in)) {
        if (std::max({a, b, c}) >= mesh.vertices.size() || area >= keysOf<AreaKind>().size()) {
            return std::nullopt;
        }
        mesh.faces.push_back({{a, b, c}, static_cast<AreaKind>(area)});
    }
    return mesh;
}

}  // namespace backlot::recording
