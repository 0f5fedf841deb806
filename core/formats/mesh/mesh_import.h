#pragma once

#include "core/base/progress.h"
#include "core/scene/scene.h"

namespace backlot {

inline constexpr std::array<std::string_view, 5> kMeshExtensions{".glb", ".gltf", ".obj", ".fbx", ".png"};
inline constexpr std::size_t kMaxMeshTriangles = 4'000'000;

bool isMeshFile(const std::filesystem::path& file);

/// Reads a model, or a PNG heightmap. What it leaves out is counted in `warnings`.
Result<std::shared_ptr<const MeshGeometry>> readMesh(const std::filesystem::path& file, Progress& progress,
                                                     std::vector<Error>& warnings);

/// Reads the file of each of the scene's meshes that has no geometry yet, and returns the errors. A mesh
/// whose file fails stays in the scene, empty.
std::vector<Error> loadMeshes(Scene& scene, Progress& progress);

}  // namespace backlot
