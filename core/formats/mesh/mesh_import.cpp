#include "core/formats/mesh/mesh_import.h"

#include "core/formats/mesh/readers.h"
#include "core/scene/files.h"
#include "core/scene/suggest.h"

#include <fmt/core.h>
#include <glm/common.hpp>

namespace backlot {
namespace {

namespace fs = std::filesystem;

/// Drops the faces with a corner that is no number, and measures the rest.
Result<MeshGeometry> measured(MeshGeometry geometry, std::vector<Error>& warnings) {
    const std::size_t dropped = std::erase_if(geometry.faces, [&](const MeshGeometry::Face& face) {
        return std::ranges::any_of(face.corners, [&](std::uint32_t corner) {
            const Vec3 point = geometry.vertices[corner];
            return !std::isfinite(point.x + point.y + point.z);
        });
    });
    if (dropped > 0) {
        warnings.push_back(
            {.cause = fmt::format("left out {} triangles whose corners are not numbers", dropped)});
    }
    if (geometry.faces.empty()) {
        return failure("", "it holds no triangles");
    }
    geometry.min = Vec3(kInfinity);
    geometry.max = Vec3(-kInfinity);
    for (const MeshGeometry::Face& face : geometry.faces) {
        for (const std::uint32_t corner : face.corners) {
            geometry.min = glm::min(geometry.min, geometry.vertices[corner]);
            geometry.max = glm::max(geometry.max, geometry.vertices[corner]);
        }
    }
    return geometry;
}

/// A mesh's path is relative to the file that lists it, which may be a base.
fs::path pathOfMesh(const Scene& scene, std::size_t index) {
    const std::string& spelt = scene.setup.map.meshes[index].file;
    const Scene* owner = &scene;
    while (owner->base && index < owner->base->setup.map.meshes.size() &&
           owner->base->setup.map.meshes[index].file == spelt) {
        owner = owner->base.get();
    }
    std::u8string path(spelt.begin(), spelt.end());
    std::ranges::replace(path, u8'\\', u8'/');
    return owner->file.parent_path() / path;
}

}  // namespace

bool isMeshFile(const fs::path& file) {
    return std::ranges::any_of(kMeshExtensions,
                               [&](std::string_view ending) { return hasEnding(file, ending); });
}

Result<std::shared_ptr<const MeshGeometry>> readMesh(const fs::path& file, Progress& progress,
                                                     std::vector<Error>& warnings) {
    if (const Result<> readable = checkReadable(file); !readable) {
        return failure(readable.error());
    }
    if (!isMeshFile(file)) {
        const std::vector<std::string> endings(kMeshExtensions.begin(), kMeshExtensions.end());
        return failure(Error{file.string(), {}, "a mesh's name must end in " + listOfChoices(endings)});
    }
    progress.report("Reading a mesh", 0);
    std::vector<Error> own;
    Result<MeshGeometry> geometry =
        (hasEnding(file, ".png") ? readHeightmap(file, own) : readModel(file, progress, own))
            .and_then([&](MeshGeometry read) { return measured(std::move(read), own); });
    if (!geometry) {
        return failure(Error{file.string(), geometry.error().place, geometry.error().cause});
    }
    for (const Error& warning : own) {
        warnings.push_back({file.string(), warning.place, warning.cause});
    }
    geometry->source = fs::absolute(file).lexically_normal();
    return std::make_shared<const MeshGeometry>(std::move(*geometry));
}

std::vector<Error> loadMeshes(Scene& scene, Progress& progress) {
    std::vector<Error> errors;
    std::map<fs::path, std::shared_ptr<const MeshGeometry>> read;
    std::vector<PlacedMesh>& meshes = scene.setup.map.meshes;
    for (std::size_t i = 0; i < meshes.size(); ++i) {
        const fs::path file = pathOfMesh(scene, i);
        if (!meshes[i].geometry && !read[file]) {
            auto geometry = readMesh(file, progress, scene.warnings);
            if (!geometry) {
                const std::string cause = progress.cancelled() ? kCancelled : geometry.error().text();
                errors.push_back(locate(scene, {{}, fmt::format("meshes[{}].file", i), cause}));
                continue;
            }
            read[file] = std::move(*geometry);
        }
        meshes[i].geometry = meshes[i].geometry ? meshes[i].geometry : read[file];
    }
    return errors;
}

}  // namespace backlot
